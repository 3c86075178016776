import { chmodSync, readFileSync, readdirSync, readlinkSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { GIT_ENV, folder, repository } from '../../test-support/folder.ts';
import { needProgram } from '../../test-support/programs.ts';
import { detectSandbox } from '../sandbox/detect.ts';
import { RepositoryCopy } from './repository-copy.ts';
import { snapshot } from './snapshot.ts';

const copyOf = (root, sandbox) => new RepositoryCopy({ root, env: {}, parent: folder().root, sandbox });
const shell = (copy, script, env = {}) =>
  copy.run({ argv: ['/bin/sh', '-ec', script], env: { ...process.env, ...GIT_ENV, ...env }, owner: 'copy-test' });

test('a copy keeps modes and times, and its links lead into the copy', () => {
  const source = folder({ 'src/a.txt': 'one', 'node_modules/a.js': '' });
  chmodSync(source.path('src/a.txt'), 0o755);
  utimesSync(source.path('src/a.txt'), 1000, 1000);
  symlinkSync(source.path('src/a.txt'), source.path('inward'));
  symlinkSync('../elsewhere', source.path('outward'));
  symlinkSync('/bin/sh', source.path('node_modules/shell'));
  const copy = copyOf(source.root);
  expect(copy.outwardLinks).toEqual(['outward']);
  expect(statSync(join(copy.folder, 'src/a.txt'))).toMatchObject({ mode: 0o100755, mtimeMs: 1_000_000 });
  expect(readlinkSync(join(copy.folder, 'inward'))).toBe('src/a.txt');
  expect(readlinkSync(join(copy.folder, 'outward'))).toBe(source.path('../elsewhere'));
});

test('files can be written, removed and restored, but never through a link that leads out', async () => {
  const [source, outside] = [folder({ 'src/a.txt': 'one', 'b.txt': 'two' }), folder({ kept: 'kept' })];
  symlinkSync(outside.root, source.path('shared'));
  symlinkSync(outside.path('kept'), source.path('link'));
  const copy = copyOf(source.root);
  copy.write('link', 'replaced');
  copy.write('new/c.txt', 'three');
  copy.remove('b.txt');
  expect(() => copy.write('shared/kept', 'lost')).toThrow('leads out of the copy');
  expect(() => copy.remove('../other')).toThrow('leads out of the copy');
  await shell(copy, `rm -r src; ln -s ${outside.root} src`);
  expect(copy.changes().map(({ path }) => path)).toEqual(['b.txt', 'link', 'new/c.txt', 'src', 'src/a.txt']);
  copy.restore();
  expect(readdirSync(copy.folder).sort()).toEqual(['b.txt', 'link', 'shared', 'src']);
  expect(readFileSync(join(copy.folder, 'src/a.txt'), 'utf8')).toBe('one');
  expect([readdirSync(outside.root), outside.read('kept')]).toEqual([['kept'], 'kept']);
});

/** Each gives the project's folder. In each, `version.txt` is committed and the tag v1 exists. */
const LAYOUTS = {
  'a plain clone': (holder, origin) => {
    holder.git('clone', '--quiet', origin.root, 'clone');
    return holder.path('clone');
  },
  'a linked worktree': (holder, origin) => {
    origin.git('worktree', 'add', '--quiet', holder.path('linked'));
    return holder.path('linked');
  },
  "a bare repository's worktree": (holder, origin) => {
    holder.git('clone', '--quiet', '--bare', origin.root, 'bare');
    holder.git('-C', 'bare', 'worktree', 'add', '--quiet', holder.path('linked'));
    return holder.path('linked');
  },
  'a submodule': (holder, origin) => {
    holder.commit().git('-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', origin.root, 'part');
    return holder.path('part');
  },
  'a subfolder': (_, origin) => origin.path('app'),
};

describe.for([false, true])('with a sandbox: %s', (isConfined) => {
  const sandboxFor = (context) =>
    isConfined && needProgram(context, 'bwrap') ? detectSandbox(process.env).sandbox : undefined;

  test.for(Object.keys(LAYOUTS))('in %s, git has the history and changes only the copy', async (layout, context) => {
    const sandbox = sandboxFor(context);
    const [holder, origin] = [folder(), repository({ 'version.txt': '1', 'app/version.txt': '1' })];
    origin.git('tag', 'v1');
    const root = LAYOUTS[layout](holder, origin);
    // The variables and the lock are those of a running git hook.
    const hook = { GIT_DIR: origin.path('.git'), GIT_INDEX_FILE: origin.path('.git/index') };
    origin.write({ '.git/index.lock': '' });
    const before = [snapshot(holder.root), snapshot(origin.root)];
    const script = 'git status --short; git describe --tags; echo 2 >version.txt; git commit -qam next; git tag v2';
    const copy = copyOf(root, sandbox);
    expect(await shell(copy, script, hook)).toMatchObject({ exitCode: 0, output: 'v1\n' });
    expect((await shell(copy, 'git describe --tags')).output).toBe('v2\n');
    expect([snapshot(holder.root), snapshot(origin.root)]).toEqual(before);
  });

  test('submodules and worktrees inside the project are copied with their history', async (context) => {
    const sandbox = sandboxFor(context);
    const project = folder({ '.gitignore': 'tasks' });
    LAYOUTS['a submodule'](project, repository({ 'a.txt': '' }));
    project.commit().git('worktree', 'add', '--quiet', 'tasks/one');
    const before = snapshot(project.root);
    const commits = 'for inner in part tasks/one; do git -C $inner commit -q --allow-empty -m next; done';
    const { output } = await shell(copyOf(project.root, sandbox), `git status --short; ${commits}; git status --short`);
    expect(output).toBe(' M part\n');
    expect(snapshot(project.root)).toEqual(before);
  });

  test('a folder that its repository ignores does not reach that repository', async (context) => {
    const outer = repository({ '.gitignore': 'tmp\n', 'tmp/a.txt': '' });
    const { output } = await shell(copyOf(outer.path('tmp'), sandboxFor(context)), 'git log');
    expect(output).toContain('not a git repository');
  });
});
