import fc from 'fast-check';
import markdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { readFences } from './fences.ts';

// Written with ''' for ```, which would end the template.
const read = (text, file = 'page.md') => readFences(text.replaceAll("'", '`'), file);
const found = (text, file) => read(text, file).fences.map(({ line, info, code }) => [line, info, code]);

test.each([
  ['tildes around backticks', "~~~a\n'''\n~~~", [[1, 'a', '```\n']]],
  ['a longer outer fence', "''''a\n'''b\n'''\n''''", [[1, 'a', '```b\n```\n']]],
  ['a bullet line, with tabs kept', "- '''a\n  \tx\n  '''", [[1, 'a', '\tx\n']]],
  ['a quote in a list', "1. > '''a\n   >  x\n   > '''", [[1, 'a', ' x\n']]],
  ['the line under <details>', "<details>\n'''a\nx\n'''\n</details>", [[2, 'a', 'x\n']]],
  ['indented HTML', "<div markdown>\n\n    '''a\n    x\n    '''\n</div>\n\n    '''b\n    '''", [[3, 'a', 'x\n']]],
  ['a tab in an admonition', `??? tip "T"\n\n    === "A"\n\n        '''a\n        x\n        '''`, [[5, 'a', 'x\n']]],
  ['an admonition in a list', "- item\n\n    !!! note\n        '''a\n        x\n        '''", [[4, 'a', 'x\n']]],
  ['four spaces under a wide list marker', "  1.  item\n\n    '''a\n    x\n    '''", [[3, 'a', 'x\n']]],
  ['a definition', "Term\n:   text\n\n    '''a\n    x\n    '''", [[4, 'a', 'x\n']]],
  ['a ::: container', "::: code-group\n'''a [label]\nx\n'''\n:::", [[2, 'a [label]', 'x\n']]],
  ['a page that starts with a rule', "---\n\n'''a\nx: 1\n'''\n\n---", [[3, 'a', 'x: 1\n']]],
])('finds a fence with %s', (_, text, fences) => {
  expect(found(text)).toEqual(fences);
});

test('MDX has no indented code', () => {
  const text = "<Tabs\n  a={1}>\n      - item\n        '''a\n        x\n        '''\n\n    '''b\n    y\n  '''\n</Tabs>";
  expect(found(text, 'page.mdx')).toEqual([
    [4, 'a', 'x\n'],
    [8, 'b', 'y\n'],
  ]);
});

test.each([
  ['an HTML comment', "Text\n<!-- old\n\n'''a\n'''\n\n-->"],
  ['a JSX comment', "{/*\n'''a\n'''\n*/}"],
  ['front matter', "---\nabout: |\n  '''a\n  '''\n---"],
  ['inline code', "'''a''' is inline"],
])('sees nothing in %s', (_, text) => {
  expect(read(text)).toMatchObject({ fences: [], strayLines: [] });
});

test.each([
  ['indented code', "Text\n\n    '''a\n    x\n    '''"],
  ['a comment that is never closed', "<!--\n\n'''a\n'''"],
  ['a raw element', "<pre>\n\n'''a\n'''\n</pre>"],
])('reports a fence-like line in %s, once', (_, text) => {
  expect(read(text)).toMatchObject({ fences: [], strayLines: [3] });
});

test('a fence gets the comments directly above it', () => {
  const { fences } = read("<!-- far -->\nText\n<!-- a -->\n\n{/* b */}\n'''\n'''\n'''\n'''");
  expect(fences.map(({ comments }) => comments)).toEqual([['a', 'b'], []]);
});

test('tabs indent to the next tab stop, and the last line needs no line end', () => {
  expect(found("-\t'''a\n  \tx\n\t'''")).toEqual([[1, 'a', 'x\n']]);
  expect(read("-\t'''a\n  \tx\n\t'''").fences[0].closed).toBe(true);
});

const documents = (starts, ends) =>
  fc
    .array(fc.tuple(fc.array(fc.constantFrom(...starts), { maxLength: 2 }), fc.constantFrom(...ends)), {
      maxLength: 14,
    })
    .map((lines) => `${lines.map(([start, end]) => start.join('') + end).join('\n')}\n`);

test('agrees with CommonMark where no extension applies', () => {
  const commonMark = markdownIt('commonmark');
  const property = fc.property(documents(['> ', '- ', '1. ', ' '], ['```', '````a', '~~~', 'x', '# h', '']), (text) => {
    const theirs = commonMark.parse(text, {}).filter(({ type }) => type === 'fence');
    expect(found(text)).toEqual(theirs.map(({ map, info, content }) => [map[0] + 1, info, content]));
  });
  fc.assert(property, { seed: 7, numRuns: 2000 });
});

test('any document gives fences in order, each at its marker', () => {
  const starts = ['> ', '- ', '    ', '\t', ':   ', '<A>', '</A>'];
  const ends = ['```', '~~~a', '!!! note', '=== "a"', '<!--', '-->', '{/*', '*/}', '<pre>', '---', 'a: 1', ''];
  const property = fc.property(documents(starts, ends), fc.constantFrom('a.md', 'a.mdx'), (text, file) => {
    const lines = text.split('\n');
    let previous = 0;
    for (const { line, endLine, marker, closed } of readFences(text, file).fences) {
      expect(line).toBeGreaterThan(previous);
      expect(lines[line - 1]).toContain(marker);
      if (closed) expect(lines[endLine - 1]).toContain(marker);
      previous = closed ? endLine : endLine - 1;
    }
  });
  fc.assert(property, { seed: 7, numRuns: 2000 });
});
