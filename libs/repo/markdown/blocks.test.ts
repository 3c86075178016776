import { expect, test } from 'vitest';
import { cellsOf, readBlocks } from './blocks.ts';

const read = (...lines) => readBlocks(lines.join('\n'), 'page.md');

test('gives headings, paragraphs and items with their lines', () => {
  expect(
    read('---', 'a: 1', '---', '# One #', 'Two', '---', '> a', '> b', '', '2. [x] c', '   d', '   - e', '', '   f'),
  ).toMatchObject([
    { kind: 'heading', level: 1, text: 'One', line: 4 },
    { kind: 'heading', level: 2, text: 'Two', line: 5, endLine: 6 },
    { kind: 'paragraph', lines: ['a', 'b'], line: 7, endLine: 8, quoted: true },
    { kind: 'item', marker: '2.', lines: ['[x] c', 'd'], line: 10, listDepth: 1, quoted: false },
    { kind: 'item', marker: '-', lines: ['e'], line: 12, listDepth: 2 },
    { kind: 'paragraph', lines: ['f'], line: 14, listDepth: 1 },
  ]);
});

test('a table may follow text, lack a header or outer pipes, and have uneven rows', () => {
  expect(read('Text', 'a | b', '--|--', '1 | 2 | 3', '- x | y', '', '| 4 |', '| c |', '|-|', 'end')).toMatchObject([
    { kind: 'paragraph' },
    { kind: 'table', header: { line: 2, text: 'a | b' }, rows: [{ line: 4, text: '1 | 2 | 3' }] },
    { kind: 'item' },
    { kind: 'table', rows: [{ line: 7, text: '| 4 |' }] },
    { kind: 'table', header: { line: 8 }, rows: [] },
    { kind: 'paragraph', lines: ['end'] },
  ]);
  expect(cellsOf('| a \\| b | | c |')).toEqual(['a | b', '', 'c']);
});

test('comments, fences and indented code hide what they hold', () => {
  expect(read('<!-- # a', '--> b', '````md', '```', '# c', '````', '', '    # d', '', '<!-- # e')).toMatchObject([
    { kind: 'comment', text: '# a', after: 'b', closed: true, endLine: 2 },
    { kind: 'fence', line: 3, endLine: 6, closed: true },
    { kind: 'code', text: '# d\n' },
    { kind: 'comment', closed: false },
  ]);
});

test('refuses a text of over a million lines', () => {
  expect(() => readBlocks('\n'.repeat(1_000_001), 'page.md')).toThrow('1,000,000 lines');
});
