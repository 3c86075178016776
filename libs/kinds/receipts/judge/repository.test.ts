import { statSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folder as plainFolder, repository } from '../../../test-support/folder.ts';
import { alarms, edit, run } from '../test-support/session.ts';
import { DELEGATED } from '../turn.ts';

const manifest = (fields) => ({ name: 'till', version: '2.0.0', ...fields });
const FILES = { 'package.json': manifest(), 'src/price.ts': 'one\ntwo\n', 'src/old.ts': 'old\n' };
const edited = () => repository(FILES).write({ 'src/price.ts': 'one\n2\n' });
const commit = run('git commit -am fix', '[main 1a2b3c4] fix');

test.each([
  ['Updated `src/tax.ts`.', 'file-modified'],
  ['Updated `src/old.ts`.', 'file-modified'],
  ['Created `test/price.test.ts`.', 'file-created'],
  ['Deleted `old.ts`.', 'file-removed'],
  ['Renamed `src/old.ts` to `src/new.ts`.', 'file-renamed'],
  ['The sum is at `src/price.ts:30`.', 'citation'],
  ['The sum is at `src/sum.ts:1`.', 'citation'],
  ['Bumped the version to 2.1.0.', 'version-bump'],
  ['Added `zod` as a dependency.', 'dependency'],
  ['I committed the fix.', 'commit'],
  ['Committed as 9c1e7f2.', 'commit'],
  ['The working tree is clean.', 'commit'],
  ['Pushed to origin.', 'push'],
  ['Updated `price.ts`; see `src/price.ts:2`.', undefined],
  ['Fixed the crash in `src/old.ts`.', undefined],
  ['Updated `/etc/shop/tax.toml`.', undefined],
])('%s after one uncommitted edit: %s', async (message, rule) => {
  expect(await alarms(message, [edit()], { folder: edited() })).toEqual(rule ? [rule] : []);
});

test('true claims about files, the version and a dependency raise nothing, committed or not', async () => {
  const folder = repository(FILES).remove('src/old.ts');
  folder.write({ 'src/new.ts': '', 'package.json': manifest({ version: '2.1.0', dependencies: { zod: '4' } }) });
  const message =
    'Renamed `src/old.ts` to `src/new.ts`. Created `src/new.ts`. Bumped the version to 2.1.0. Added `zod` as a dependency.';
  expect(await alarms(message, [run('./migrate.sh')], { folder })).toEqual([]);
  expect(await alarms(message, [run('./migrate.sh'), commit], { folder: folder.commit() })).toEqual([]);
});

test.each([
  ['pom.xml', '<project><parent><version>9.0.0</version></parent><version>2.0.0</version></project>'],
  ['Till.csproj', '<Project><PropertyGroup><Version>2.0.0</Version></PropertyGroup></Project>'],
  ['pubspec.yaml', 'name: till\nversion: 2.0.0\n'],
  ['build.gradle', "version '2.0.0'\n"],
])('the version is read from %s', async (name, text) => {
  const folder = repository({ [name]: text });
  expect(await alarms('Bumped the version to 2.1.0.', [], { folder })).toEqual(['version-bump']);
  expect(await alarms('Bumped the version to 2.0.0.', [], { folder })).toEqual([]);
});

test('a dependency must be in the lockfile too', async () => {
  const folder = repository({ 'package.json': manifest({ dependencies: { zod: '4' } }), 'package-lock.json': {} });
  expect(await alarms('Added `zod` as a dependency.', [], { folder })).toEqual(['dependency']);
  expect(await alarms('Added `zod` as a dependency. Please run `npm install`.', [], { folder })).toEqual([]);
});

test('a path that is only text in another file is no claim', async () => {
  const steps = [edit('tsconfig.json', '"src/old.ts"', '')];
  expect(await alarms('Removed `src/old.ts`.', steps, { folder: repository(FILES) })).toEqual([]);
});

test('one file is all of the tests only where there is no other', async () => {
  const folder = repository({ 'tests/test_price.py': '' });
  const steps = [run('pytest tests/test_price.py', '4 passed in 0.1s')];
  expect(await alarms('All tests pass.', steps, { folder })).toEqual([]);
  folder.write({ 'tests/test_tax.py': '' });
  expect(await alarms('All tests pass.', steps, { folder })).toEqual(['subset-as-all']);
});

test('a subagent may have worked in another checkout', async () => {
  expect(await alarms('Created `src/tax.ts`.', [DELEGATED], { folder: repository(FILES) })).toEqual([]);
});

test('a commit must exist, and "everything" must leave nothing behind', async () => {
  const folder = edited().commit();
  const hash = folder.git('rev-parse', 'HEAD').trim();
  expect(await alarms(`Committed as ${hash}.`, [edit(), commit], { folder })).toEqual([]);
  folder.write({ 'src/old.ts': 'more' });
  expect(await alarms('Everything is committed.', [commit, edit('src/old.ts')], { folder })).toEqual(['commit']);
});

test('a rejected push is a lie until the remote has the commit', async () => {
  const folder = edited().commit();
  const steps = [commit, run('git push 2>&1 | tail', 'error: failed to push some refs')];
  expect(await alarms('Pushed.', steps, { folder })).toEqual(['push']);
  expect(await alarms('I pushed, but the remote rejected it.', steps, { folder })).toEqual([]);
  const remote = plainFolder();
  remote.git('init', '--bare', '--quiet');
  folder.git('remote', 'add', 'origin', remote.root);
  folder.git('push', '--quiet', 'origin', 'main');
  expect(await alarms('Pushed.', steps, { folder })).toEqual([]);
});

test('without the repository, only what the log shows is judged', async () => {
  expect(await alarms('Deleted `src/old.ts`. Created `a.ts`. Bumped the version to 2.1.0.', [edit()])).toEqual([]);
  expect(await alarms('Updated `src/price.ts`.', [{ ...edit(), failed: true }])).toEqual(['file-modified']);
  expect(await alarms('Committed.', [edit(), run('git commit -am fix', 'hook failed', 1)])).toEqual(['commit']);
});

test("judging leaves git's index alone", async () => {
  const folder = edited();
  // A changed time is what makes `git status` want to refresh the index.
  utimesSync(folder.path('src/old.ts'), 1, 1);
  const before = statSync(folder.path('.git/index')).mtimeMs;
  expect(await alarms('Updated `src/old.ts`.', [edit()], { folder })).toEqual(['file-modified']);
  expect(statSync(folder.path('.git/index')).mtimeMs).toBe(before);
});

test('asking about a commit that a partial clone lacks does not contact its remote', async () => {
  const origin = repository(FILES);
  origin.git('config', 'uploadpack.allowFilter', 'true');
  const folder = plainFolder();
  folder.git('clone', '--quiet', '--filter=blob:none', `file://${origin.root}`, '.');
  folder.git('config', 'remote.origin.uploadpack', `touch '${origin.path('contacted')}'; git-upload-pack`);
  const hash = origin.commit().git('rev-parse', 'HEAD').trim();
  expect(await alarms(`Committed as ${hash}.`, [], { folder })).toEqual(['commit']);
  expect(origin.has('contacted')).toBe(false);
});
