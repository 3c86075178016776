import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { snapshot } from '../../../libs/runtime/copies/snapshot.ts';
import { verigraph } from '../support/cli.ts';
import { folder, repository } from '../../../libs/test-support/folder.ts';
import { needProgram } from '../../../libs/test-support/programs.ts';
import { ADD, NODE_PROJECT, ONE_FAULT, nodeTest, probe } from './projects.ts';

describe.for(['off', 'always'])('the working tree, with the sandbox %s', (sandbox) => {
  const start = (context) => sandbox === 'always' && needProgram(context, 'bwrap');

  it('is untouched by a gate that writes, commits and cleans', async (context) => {
    start(context);
    const project = repository({ ...NODE_PROJECT, 'node_modules/tool/index.js': 'kept' }).write({
      'draft.txt': 'unsaved',
    });
    project.git('remote', 'add', 'origin', folder().root);
    const before = snapshot(project.root);
    const damage = `echo x >node_modules/tool/index.js && rm '${project.root}/draft.txt' && git commit -qam gone`;
    const command = `test -z "$(git remote)" && git log --format=%s | grep -x start && ${damage} && node --test`;
    const env = { GIT_DIR: project.path('.git'), GIT_INDEX_FILE: project.path('.git/index') };
    expect((await probe(project, 'test', command, { ...ONE_FAULT, sandbox, env })).statuses).toEqual({
      'failing-test': 'caught',
    });
    expect(snapshot(project.root)).toEqual(before);
    expect(project.read('node_modules/tool/index.js')).toBe('kept');
  });

  it("is untouched when it is a linked worktree, and so is the main one's index", async (context) => {
    start(context);
    const [main, holder] = [repository(NODE_PROJECT), folder()];
    main.git('worktree', 'add', '--quiet', holder.path('linked'));
    const before = [snapshot(main.root), snapshot(holder.root)];
    const { statuses } = await probe({ root: holder.path('linked') }, 'test', 'git add -A && node --test', {
      ...ONE_FAULT,
      sandbox,
    });
    expect(statuses).toEqual({ 'failing-test': 'caught' });
    expect([snapshot(main.root), snapshot(holder.root)]).toEqual(before);
  });

  it('is untouched when the project is in a subfolder, whose gate still has the history', async (context) => {
    start(context);
    const outer = repository({ 'shared.txt': '', 'app/test/a.test.js': "require('node:test').test('a');\n" });
    outer.git('tag', 'v1');
    const before = snapshot(outer.root);
    const command = 'git describe --tags && rm ../shared.txt && git commit -qam gone && node --test';
    const { statuses } = await probe({ root: outer.path('app') }, 'test', command, { ...ONE_FAULT, sandbox });
    expect([statuses, snapshot(outer.root)]).toEqual([{ 'failing-test': 'caught' }, before]);
  });

  it('is not what a workspace link leads to', async (context) => {
    start(context);
    const project = repository({
      '.gitignore': 'node_modules\n',
      'packages/add/package.json': { name: 'add', type: 'module', main: 'index.js' },
      'packages/add/index.js': ADD,
      'test/add.test.mjs': nodeTest('add'),
    });
    mkdirSync(project.path('node_modules'));
    symlinkSync(project.path('packages/add'), project.path('node_modules/add'));
    const { statuses } = await probe(project, 'test', 'node --test', { faults: ['stale-build'], sandbox });
    expect(statuses).toEqual({ 'stale-build': 'caught' });
  });

  it('is not what an editable install leads to', async (context) => {
    start(context);
    const project = repository({ '.gitignore': '.venv\n', 'src/small/__init__.py': 'VALUE = 1\n' });
    execFileSync(needProgram(context, 'python3'), ['-m', 'venv', '--without-pip', project.path('.venv')]);
    project.write({
      [`.venv/lib/${readdirSync(project.path('.venv/lib'))[0]}/site-packages/small.pth`]: `${project.path('src')}\n`,
      '.venv/bin/import-small': `#!${project.path('.venv/bin/python')}\nimport small\n`,
    });
    chmodSync(project.path('.venv/bin/import-small'), 0o755);
    const before = snapshot(project.root);
    const env = { PATH: `${project.path('.venv/bin')}:${process.env.PATH}` };
    expect((await probe(project, 'build', 'import-small', { sandbox, env })).statuses).toEqual({
      'broken-build': 'caught',
    });
    expect(snapshot(project.root)).toEqual(before);
  });
});

describe('a probe', () => {
  it('lets an untrusted gate see no variable and write nothing outside', async (context) => {
    needProgram(context, 'bwrap');
    const outside = folder();
    const command = `touch '${outside.path('escaped')}'; test -z "$SECRET" && node --test`;
    const env = { VERIGRAPH_UNTRUSTED: '1', SECRET: 'kept back' };
    expect((await probe(repository(NODE_PROJECT), 'test', command, { ...ONE_FAULT, env })).exitCode).toBe(0);
    expect(outside.has('escaped')).toBe(false);
  });

  it.each([
    ['has no commit', (project) => project.git('init', '--quiet')],
    [
      'is a shallow clone at no branch',
      (project) => {
        project.git('clone', '--quiet', '--depth=1', `file://${repository({ 'a.txt': '' }).commit().root}`, '.');
        project.git('checkout', '--quiet', '--detach');
      },
    ],
  ])('works in a repository that %s', async (_, prepare) => {
    const project = folder();
    prepare(project);
    expect((await probe(project.write(NODE_PROJECT), 'test', 'git log && node --test', ONE_FAULT)).exitCode).toBe(0);
  });

  it('does not turn to an enclosing repository when the gate deletes that of the copy', async () => {
    const outer = repository({ 'tmp/kept': '' });
    const before = snapshot(outer.root);
    const args = ['probe', 'gate', 'test', '--command', 'rm -rf .git', '--sandbox', 'off'];
    const { exitCode, stdout } = await verigraph(repository(NODE_PROJECT), args, {
      env: { TMPDIR: outer.path('tmp') },
    });
    expect([exitCode, stdout]).toEqual([2, expect.stringMatching(/failing-test +⚠ void/)]);
    expect(snapshot(outer.root)).toEqual(before);
  });

  it('removes its copy when it is interrupted', async () => {
    const [temporary, signals] = [folder(), folder()];
    const command = `touch '${signals.path('started')}'; tail -f /dev/null`;
    const args = ['probe', 'gate', 'test', '--command', command];
    const child = verigraph(folder(NODE_PROJECT), args, { env: { TMPDIR: temporary.root } });
    await expect.poll(() => signals.has('started'), { timeout: 120_000 }).toBe(true);
    child.kill('SIGINT');
    expect((await child).exitCode).toBe(130);
    expect(readdirSync(temporary.root)).toEqual([]);
  });
});

it('says when `auto` finds no working bubblewrap', async () => {
  const tools = folder({ bwrap: '#!/bin/sh\nexit 1\n' });
  chmodSync(tools.path('bwrap'), 0o755);
  const args = ['probe', 'gate', '--kind', 'test', '--command', 'node --test'];
  const env = { PATH: `${tools.root}:${process.env.PATH}`, VERIGRAPH_SANDBOX: '' };
  const { exitCode, stdout } = await verigraph(repository(NODE_PROJECT), args, { env });
  expect([exitCode, stdout]).toEqual([0, expect.stringContaining('The test gate ran without a sandbox')]);
});
