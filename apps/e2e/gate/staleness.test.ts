import { utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folder, repository } from '../../../libs/test-support/folder.ts';
import { jsonl, judge } from './project.ts';

const FILES = {
  'verigraph.json': { gate: { results: 'results.jsonl' } },
  'a-test-cases.md': '| UT-S01-01 | adds |',
  'src/sum.js': '',
  'src/sum.test.js': '',
  'README.md': '',
  'htmlcov/report.js': '',
  'vitest.config.js': '',
  'results.jsonl': jsonl('UT-S01-01'),
};
const NOW = Math.floor(Date.now() / 1000);

/** Gives every file the same time, a minute from now, and then moves some by a number of seconds. */
function dated(project, moved = {}) {
  for (const [file, seconds] of Object.entries({
    ...Object.fromEntries(Object.keys(FILES).map((it) => [it, 0])),
    ...moved,
  })) {
    if (project.has(file)) utimesSync(project.path(file), NOW + 600 + seconds, NOW + 600 + seconds);
  }
  return project;
}
const reasonOf = async (project) => (await judge(project)).gate.reason;

test.for([
  [{ 'src/sum.js': 3 }, 'stale_results'],
  [{ 'src/sum.test.js': 3 }, 'stale_results'],
  [{ 'a-test-cases.md': 3 }, 'stale_results'],
  [{ 'src/sum.js': 2 }, null],
  [{ 'README.md': 60, 'vitest.config.js': 60, 'htmlcov/report.js': 60, 'verigraph.json': 60 }, null],
])('where git does not track the results, files that are newer by %j give %s', async ([moved, reason]) => {
  expect(await reasonOf(dated(folder(FILES), moved))).toBe(reason);
});

test('tracked results go by commits, and by file times only for what is not committed', async () => {
  const project = repository(FILES);
  expect(await reasonOf(dated(project, { 'src/sum.js': 60 })), 'a slow checkout').toBeNull();
  expect(await reasonOf(dated(project.write({ 'README.md': 'more' }).commit('docs')))).toBeNull();

  project.write({ 'src/sum.js': '1' });
  expect(await reasonOf(dated(project, { 'src/sum.js': 60 })), 'an edit').toBe('stale_results');
  expect(await reasonOf(dated(project.commit('code'))), 'a checkout of that commit').toBe('stale_results');
  expect(await reasonOf(dated(project, { 'results.jsonl': 60 })), 'a rerun that wrote the same').toBeNull();

  project.write({ 'results.jsonl': `${FILES['results.jsonl']}\n` });
  expect(await reasonOf(dated(project)), 'new results').toBeNull();
  expect(await reasonOf(dated(project.commit('results'), { 'src/sum.js': 60 }))).toBeNull();
  expect(await reasonOf(dated(project.write({ 'src/new.py': '' }), { 'src/new.py': 60 }))).toBe('stale_results');
  expect(await reasonOf(dated(project.remove('src/new.py').remove('src/sum.js').commit('less')))).toBe('stale_results');
});

test('a checkout that writes only the results is no rerun, and a rerun before the commit is', async () => {
  const hourAgo = (project, files, seconds) => {
    for (const file of files) utimesSync(project.path(file), NOW - 3600 + seconds, NOW - 3600 + seconds);
    return project;
  };
  const project = repository(FILES).write({ 'src/sum.js': '1' });
  hourAgo(hourAgo(project, Object.keys(FILES), 0), ['results.jsonl'], 1).commit('code');
  expect(await reasonOf(project)).toBeNull();
  project.write({ 'results.jsonl': `${FILES['results.jsonl']}\n` }).commit('results');
  project.git('checkout', '--quiet', 'HEAD~');
  expect(await reasonOf(project)).toBe('stale_results');
});

test("the results of the gate's own command are current", async () => {
  const gate = { results: 'new.jsonl', command: 'cp results.jsonl new.jsonl' };
  expect(await reasonOf(dated(folder({ ...FILES, 'verigraph.json': { gate } })))).toBeNull();
});
