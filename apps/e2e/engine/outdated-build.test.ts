import { utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeBuildRecord } from '../../../libs/engine/builds/build-records.ts';
import { FolderWorkspace } from '../../../libs/repo/files/folder-workspace.ts';
import { folder } from '../../../libs/test-support/folder.ts';
import { verify } from '../../api/index.ts';
import { cleanEnv } from '../support/cli.ts';
import { example } from '../support/documents.ts';

const HOUR = 3600;
const BUILD = { command: 'cp cli/src/greet.sh cli/dist/', outputs: ['{projectRoot}/dist'] };

/** Moves the files' times this many hours into the past. */
function age(repo, hours, ...paths) {
  const time = Date.now() / 1000 - hours * HOUR;
  for (const path of paths) utimesSync(repo.path(path), time, time);
  return repo;
}

/** Sources from three hours ago, committed then, and a build from two hours ago. */
function built(files = {}) {
  const all = {
    '.gitignore': 'dist\n',
    'nx.json': {},
    'cli/project.json': { name: 'cli', targets: { build: BUILD } },
    'cli/src/greet.sh': 'echo hello\n',
    'cli/dist/greet.sh': 'echo hello\n',
    'README.md': example('sh cli/dist/greet.sh', 'hello', { dependsOn: ['cli:build'] }),
    ...files,
  };
  const repo = folder(all);
  process.env.GIT_COMMITTER_DATE = new Date(Date.now() - 3 * HOUR * 1000).toISOString();
  repo.commit();
  delete process.env.GIT_COMMITTER_DATE;
  return age(age(repo, 3, ...Object.keys(all)), 2, 'cli/dist/greet.sh');
}

async function check(repo) {
  const { results } = await verify({ root: repo.root, env: cleanEnv(), kinds: ['docex'], sandbox: 'off', jobs: 0 });
  return results.find((result) => result.check === 'docex:README.md');
}

async function expectRefused(repo, file) {
  const { status, findings } = await check(repo);
  expect([status, findings[0]?.message, findings[0]?.file]).toEqual([
    'could-not-run',
    expect.stringContaining('cli:build is outdated'),
    file,
  ]);
}

const expectPassed = async (repo) => expect(await check(repo)).toMatchObject({ status: 'passed' });

test('a build that is older than its source is refused until it is made again', async () => {
  const repo = built().write({ 'cli/src/greet.sh': 'echo hello # edited\n' });
  await expectRefused(repo, 'cli/src/greet.sh');
  expect((await check(repo)).findings[0].advice).toContain('nx run cli:build');
  await expectPassed(age(repo, 0, 'cli/dist/greet.sh'));
});

test.each([
  ['a package that it depends on', { 'cli/package.json': { dependencies: { words: '*' } } }],
  [
    'an implicit dependency',
    { 'cli/project.json': { name: 'cli', implicitDependencies: ['words'], targets: { build: BUILD } } },
  ],
  [
    'a project that it imports through tsconfig paths',
    {
      'tsconfig.base.json': { compilerOptions: { paths: { '@shop/words': ['words/index.ts'] } } },
      'cli/src/main.ts': "import '@shop/words';\n",
    },
  ],
  [
    'a declared input outside the project',
    { 'cli/project.json': { name: 'cli', targets: { build: { ...BUILD, inputs: ['{workspaceRoot}/words/*.ts'] } } } },
  ],
])('a change to %s outdates it', async (_name, files) => {
  const repo = built({ 'words/package.json': { name: 'words' }, 'words/index.ts': '', ...files });
  await expectRefused(repo.write({ 'words/index.ts': '// edited\n' }), 'words/index.ts');
});

test('a build that only an Nx plugin knows of is judged by its usual outputs', async () => {
  const repo = built({ 'cli/project.json': { name: 'cli' } });
  await expectRefused(repo.write({ 'cli/src/greet.sh': 'echo bye\n' }), 'cli/src/greet.sh');
});

test('documents, tests and unrelated projects do not outdate it', async () => {
  const repo = built({ 'other/package.json': { name: 'other' } });
  await expectPassed(repo.write({ 'cli/NOTES.md': '', 'cli/src/a.test.ts': '', 'other/a.ts': '', 'run.log': '' }));
});

test('once it was seen current, contents decide: a touched source is fine, a quick edit or a deletion is not', async () => {
  const repo = built({ 'cli/src/extra.sh': '' });
  await expectPassed(repo);
  await expectPassed(age(repo, 0, 'cli/src/greet.sh'));
  await expectRefused(age(repo.write({ 'cli/src/greet.sh': 'echo bye\n' }), 2, 'cli/src/greet.sh'), undefined);
  await expectRefused(
    age(repo.write({ 'cli/src/greet.sh': 'echo hello\n' }), 3, 'cli/src/greet.sh').remove('cli/src/extra.sh'),
  );
});

test('a build that Nx found up to date is current, though its outputs were left as they were', async () => {
  const repo = age(built().write({ 'cli/src/greet.sh': 'echo hello # edited\n' }), 1, 'cli/src/greet.sh');
  writeBuildRecord(new FolderWorkspace(repo.root), 'cli:build', {
    nx: { endedAt: Date.now() - 1000, outputs: ['cli/dist'], folders: [] },
  });
  await expectPassed(repo);
  await expectRefused(repo.write({ 'cli/src/greet.sh': 'echo bye\n' }), 'cli/src/greet.sh');
});

test('a visit to another branch raises no alarm, and staying there does', async () => {
  const repo = built();
  process.env.GIT_COMMITTER_DATE = new Date(Date.now() - 3 * HOUR * 1000).toISOString();
  repo.git('checkout', '-qb', 'other');
  repo.write({ 'cli/src/greet.sh': 'echo bye\n' }).commit().git('checkout', '-q', 'main');
  delete process.env.GIT_COMMITTER_DATE;
  repo.git('checkout', '-q', 'other');
  await expectRefused(repo, 'cli/src/greet.sh');
  repo.git('checkout', '-q', 'main');
  await expectPassed(repo);
});

test('committed outputs are judged by commits, whatever times a checkout gave the files', async () => {
  const repo = age(built({ '.gitignore': '' }), 0, 'cli/src/greet.sh');
  await expectPassed(repo);
  const clone = folder();
  repo.write({ 'cli/src/greet.sh': 'echo bye\n' }).commit().git('clone', '-q', '.', clone.root);
  await expectRefused(age(clone, 1, 'cli/src/greet.sh', 'cli/dist/greet.sh'), 'cli/src/greet.sh');
});
