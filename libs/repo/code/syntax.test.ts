import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { splitComponent } from './component.ts';
import { namesOf } from './javascript-names.ts';
import { parseScript, parseScriptThrough, walk } from './javascript.ts';
import { Lines } from './lines.ts';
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

  it.each(['1 + ', 'a = ', 'typeof ', 'if (a) b; else ', 'a[0] = ', '({}).a - '])('refuses a chain of %j', (link) => {
    expect(() => parseScript(`${link.repeat(100_000)}1`, 'a.ts')).toThrow(/chains/);
  });

  it('reads a string that only looks like a chain', () => {
    expect(calls(`draw('${'M1.5 2.5 '.repeat(20_000)}');`, 'a.ts')).toEqual(['draw']);
  });
});

describe('parseScriptThrough', () => {
  const REST = `\nexport const rest = '${'x'.repeat(300)}';\n`;

  it('stops after the statement that holds the offset', () => {
    expect(parseScriptThrough(2, `f();${REST}`, 'a.ts').program.body).toHaveLength(1);
  });

  it.each(['f(`\ng();\nconst a`);', '/* f();\nconst a */ f();', 'f(<p>\ng();\nconst a</p>);'])(
    'is not misled by %j',
    (text) => {
      expect(parseScriptThrough(0, text + REST, 'a.tsx').program.body).toHaveLength(2);
    },
  );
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
