import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { splitComponent } from './component.ts';
import { namesOf } from './javascript-names.ts';
import { parseScript, parseShortened, walk } from './javascript.ts';
import { Lines } from './lines.ts';
import { onlyCode, withoutItems } from './relevant-items.ts';
import { blankCodeWithout } from './relevant-statements.ts';
import { findKinds, lineOf, parseTree } from './tree-sitter.ts';

const calls = (text, file) => {
  const found = [];
  walk(parseScript(text, file).program, (node) => {
    if (node.type === 'CallExpression') found.push(namesOf(node).join('.'));
  });
  return found;
};

describe('parseScript', () => {
  it('sees calls, and not what strings, comments and JSX text spell', () => {
    const text = "// a()\nconst x = <p>b()</p>; 'c()'; (d as D)?.['e']!.f();";
    expect(calls(text, 'a.tsx')).toEqual(['d.e.f']);
  });

  it('reads type annotations in a .js file', () => {
    expect(calls('function f(a: string): void { g(); }', 'a.js')).toEqual(['g']);
  });

  it('names the file and the line of an error that leaves no tree', () => {
    const place = { file: 'a.ts', line: 2 };
    expect(() => parseScript('f();\nconst = ;', 'a.ts')).toThrow(expect.objectContaining({ place }));
  });

  it('refuses nesting that would overflow the native stack', () => {
    expect(() => parseScript('['.repeat(100_000), 'a.ts')).toThrow(/limit of 1000/);
  });

  it('does not count brackets in strings and comments as nesting, in any language', () => {
    const colours = '\\x1b[0m'.repeat(1500);
    const script = `// ${colours}\nshow("${colours}", '${colours}', \`${colours}\${1}\`);`;
    expect(calls(script, 'a.ts')).toEqual(['show']);
    const sources = {
      python: `# ${colours}\nshow("${colours}", '''\n${colours}''')`,
      go: `package a\nvar b = show("${colours}", \`\n${colours}\`)`,
      rust: `fn a<'b>() {\n show("${colours}", r#"\n"${colours}"#); /* ${colours} */\n}`,
    };
    for (const [grammar, text] of Object.entries(sources)) {
      const kind = grammar === 'python' ? 'call' : 'call_expression';
      expect(findKinds(parseTree(text, 'a', grammar), [kind]), grammar).toHaveLength(1);
    }
  });

  it('survives deep nesting that only seems to be inside a string', () => {
    expect(() => parseScript(`/"/, ${'['.repeat(100_000)}`, 'a.ts')).toThrow(/more than the parser can take/);
  });

  it.each(['a ? "b, c" : ', 'a ? /;/ : ', '1 + ', 'a = ', 'typeof ', 'if (a) b; else ', 'a[0] = ', '({}).a - '])(
    'refuses a chain of %j',
    (link) => {
      expect(() => parseScript(`${link.repeat(100_000)}1`, 'a.ts')).toThrow(/chains/);
    },
  );

  it('reads a string that only looks like a chain', () => {
    expect(calls(`draw('${'M1.5 2.5 '.repeat(20_000)}');`, 'a.ts')).toEqual(['draw']);
  });
});

describe('parsing only the code around some offsets', () => {
  const PADDING = "const padding = 'a statement long enough to blank';";
  const wanted = (text, shorten) => {
    const offsets = [...text.matchAll(/wanted/g)].map(({ index }) => index);
    const found = [];
    const shortened = shorten ? blankCodeWithout(text, offsets, 'any code') : text;
    walk(parseShortened(shortened, text, 'a.tsx').program, (node, ancestors) => {
      if (node.name === 'wanted') found.push([node.start, ...ancestors.map(({ type }) => type)].join(' '));
    });
    return found;
  };

  it('blanks the other statements', () => {
    const text = `\n${PADDING}\nexport function f() {\n  ${PADDING}\n  return wanted\n}\n`;
    expect(blankCodeWithout(text, [text.indexOf('wanted')], 'any code')).not.toContain('padding');
  });

  it('finds the same nodes in the same places as a whole parse', () => {
    const simple = fc.constantFrom(
      'wanted()',
      `{ ${PADDING} }`,
      'f(`\nconst a = ${b}{ wanted\n`)',
      '/* {\nconst a = wanted */',
      "f(/[{'`]/, wanted)",
      "f(<p>it's {a}\nconst b {wanted}</p>)",
      "if (a)\n  await f('a statement long enough to blank')\nelse\n  await wanted",
      "if (a)\n  await f('a statement long enough to blank')",
      "g =\n  async function () { return 'long enough to blank' }",
      "await f(a / b, '}', c / d, 'long enough to blank')",
    );
    const block = fc.array(simple, { maxLength: 6 }).map((parts) => parts.join(';\n'));
    const nested = fc.oneof(
      block,
      block.map((body) => `await f(async () => {\n${body}\n})`),
    );
    const property = fc.property(fc.array(nested, { maxLength: 3 }), (parts) => {
      const text = parts.join(';\n');
      expect(wanted(text, true)).toEqual(wanted(text, false));
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('drops Rust items and keeps every line in its place', () => {
    const text = `fn a() { "}"; '{'; }\nimpl B {\n  fn c() { /* wanted */ }\n  fn d<'a>() { wanted() }\n}\n`;
    const code = onlyCode(text, 'rust');
    const kept = withoutItems(text, code, 'rust', ({ start, end }) => code.slice(start, end).includes('wanted'));
    expect(kept).toBe("\nimpl B {\n\n  fn d<'a>() { wanted() }\n}\n");
  });
});

describe('splitComponent', () => {
  it('finds scripts, past comments, data blocks and attributes that hold a bracket', () => {
    const text = `<!-- <script>no()</script> --><script type="application/ld+json">{}</script>
<script src="a.js" /><script lang="ts" generic="T extends Array<string>">yes()</script>`;
    const { scripts, comments } = splitComponent(text, 'A.vue');
    expect(scripts.filter((script) => script.text)).toEqual([
      { text: 'yes()', offset: text.indexOf('yes'), dialect: 'ts' },
    ]);
    expect(comments).toHaveLength(1);
  });

  it('reads the front matter of an Astro page', () => {
    const { scripts } = splitComponent('---\nconst a = "<script>";\n---\n<script>b()</script>', 'a.astro');
    expect(scripts.map((script) => script.text)).toEqual(['const a = "<script>";\n', 'b()']);
  });

  it('always ends, with spans that lie where they say', () => {
    const piece = fc.constantFrom('<script', '</script>', '>', '/>', '"', "'", '<!--', '-->', '---\n', ' ', 'x');
    const property = fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      const text = pieces.join('');
      const { scripts, comments } = splitComponent(text, 'a.astro');
      for (const span of [...scripts, ...comments]) expect(text.startsWith(span.text, span.offset)).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

it('numbers lines as splitting does', () => {
  const property = fc.property(fc.string({ unit: fc.constantFrom('a', '\n') }), fc.nat(12), (text, offset) => {
    const lines = new Lines(text);
    const line = text.slice(0, offset).split('\n').length;
    expect([lines.lineOf(offset), lines.textOf(line)]).toEqual([line, text.split('\n')[line - 1]]);
  });
  fc.assert(property, { seed: 1 });
});

it.each([
  ['python', 'call', '# f()\nf()\n'],
  ['go', 'call_expression', 'package a // f()\nvar x = f()\n'],
  ['rust', 'call_expression', '// f()\nfn a() { f(); }\n'],
])('parses %s', (grammar, kind, text) => {
  expect(findKinds(parseTree(text, 'a', grammar), [kind]).map(lineOf)).toEqual([2]);
});
