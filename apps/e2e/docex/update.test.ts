import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { encode } from '../../../libs/repo/files/read.ts';
import { folder } from '../../../libs/test-support/folder.ts';
import { bash, check, fence, needs, output } from './documents.ts';

const inside = (first, rest, text) => first + text.trimEnd().replaceAll('\n', `\n${rest}`).replace(/ +$/gm, '') + '\n';

test.each([
  ['plain output', bash('echo a; echo; echo " b"'), output('old'), output('a', '', ' b')],
  ['output to silence', bash('true'), output('old'), output()],
  ['colour', bash("printf '\\033[31mred\\033[0m\\r\\n'"), output(), output('red')],
  ['backticks', bash("echo '````'"), output('old'), '`````text output\n````\n`````\n'],
  ['a list item', bash('echo a'), inside('1. ', '   ', output('old')), inside('1. ', '   ', output('a'))],
  ['a quote', bash('echo a; echo; echo b'), inside('> ', '> ', output()), inside('> ', '> ', output('a', '', 'b'))],
  [
    'a transcript',
    '',
    fence('console runnable', '$ echo a', 'old', '', '$ echo b', '$ echo c', 'c'),
    fence('console runnable', '$ echo a', 'a', '', '$ echo b', 'b', '$ echo c', 'c'),
  ],
])('rewrites %s, and the document then passes', async (_, example, before, after) => {
  const project = folder({ 'README.md': `${example}\n${before}\nThe end` });
  expect((await check(project, { update: true })).exitCode).toBe(0);
  expect(project.read('README.md')).toBe(`${example}\n${after}\nThe end`);
  expect((await check(project)).exitCode).toBe(0);
});

test.each(['utf-8-bom', 'utf-16le'])('keeps %s and CRLF', async (encoding) => {
  const saved = (word) => encode({ text: (bash('echo 新') + output(word)).replaceAll('\n', '\r\n'), encoding });
  const project = folder({ 'README.md': saved('旧') });
  await check(project, { update: true });
  expect(readFileSync(project.path('README.md'))).toEqual(saved('新'));
});

test.each([
  ['a failed block', bash('echo new; false') + output('old')],
  ['match=contains', bash('echo new') + fence('output match=contains', 'old')],
  ['match=wildcard', bash('echo new') + fence('output match=wildcard', 'old ...')],
  ['a command behind another prompt', fence('console runnable', '$ echo a', 'a', '% echo b', 'b')],
  ["a command behind a root shell's prompt", fence('console runnable', '$ echo a', 'a', 'root@box:/# id', '0')],
  ['a failure before &&', fence('console runnable', '$ no-such-command && true', 'old', '$ true')],
  ['an error in place of output', fence('console runnable exit=any', '$ ls nowhere', 'old', '$ true')],
  ['a missing name', fence('js runnable exit=1', 'slugify()') + output('Error: old')],
  ['output that would read as a command', fence('console runnable', "$ echo '$ ls'")],
])('leaves %s alone, and still fails', async (_, page) => {
  const project = folder({ 'README.md': page });
  expect((await check(project, { update: true })).exitCode).toBe(1);
  expect(project.read('README.md')).toBe(page);
});

test('a secret reaches neither the page nor the result, and the page then passes', async () => {
  const page = (shown) =>
    needs({ env: ['API_TOKEN'] }) +
    bash('echo $API_TOKEN') +
    output(shown) +
    fence('js runnable', `process.env.API_TOKEN; //=> '${shown}'`);
  const [project, env] = [folder({ 'README.md': page('old') }), { API_TOKEN: 'planted-value-123' }];
  const runs = [
    await check(project, { env }),
    await check(project, { env, update: true }),
    await check(project, { env }),
  ];
  expect(runs.map(({ exitCode }) => exitCode)).toEqual([1, 0, 0]);
  expect(JSON.stringify(runs)).not.toContain('planted');
  expect(project.read('README.md')).toBe(page('***'));
});

test('two updates at once take turns', async () => {
  const project = folder({ 'README.md': bash('echo new') + output('old') });
  const runs = await Promise.all([check(project, { update: true }), check(project, { update: true })]);
  expect(runs.map(({ statuses }) => statuses)).toEqual([['pass'], ['pass']]);
});

test('does not overwrite an edit made during the run', async () => {
  const project = folder();
  project.write({ 'README.md': bash(`echo edit >>${project.path('README.md')}`, 'echo new') + output('old') });
  expect((await check(project, { update: true })).statuses).toEqual(['could-not-run']);
  expect(project.read('README.md')).toMatch(/old\n```\nedit\n$/);
});
