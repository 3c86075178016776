import { chmodSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FolderWorkspace } from '../repo/files/folder-workspace.ts';
import { folder } from '../test-support/folder.ts';
import { programDigest } from './program-digest.ts';

function install(place, path, script) {
  place.write({ [path]: script });
  chmodSync(place.path(path), 0o755);
  return place;
}

const digestOf = (repo, machine, name) =>
  programDigest(new FolderWorkspace(repo.root, { env: { PATH: `${machine.path('bin')}:/usr/bin:/bin` } }), name);

test('an interpreter is asked for its version outside the repository, and any other program is only read', async () => {
  const machine = folder();
  const script = `#!/bin/sh\ntouch '${machine.path('ran')}'\necho "1.2 in $(pwd)"\n`;
  install(install(machine, 'bin/scales', script), 'bin/ruby', script);
  expect(await digestOf(folder(), machine, 'scales')).toMatch(/^[\da-f]{32}$/);
  expect(machine.has('ran')).toBe(false);
  expect(await digestOf(folder(), machine, 'ruby')).toBe('1.2 in /');
  expect(await digestOf(folder(), machine, 'no-such-program')).toBe('absent');
});

test("an interpreter that cannot tell its version, or that is the repository's own, is known by its content", async () => {
  const [repo, machine] = [folder(), folder()];
  const before = await digestOf(repo, install(machine, 'bin/ruby', '#!/bin/sh\nexit 3\n'), 'ruby');
  expect(await digestOf(repo, install(machine, 'bin/ruby', '#!/bin/sh\nexit 3 # new\n'), 'ruby')).not.toBe(before);
  install(repo, 'node_modules/.bin/python3', `#!/bin/sh\ntouch '${repo.path('ran')}'\n`);
  expect(await digestOf(repo, machine, 'python3')).toMatch(/^[\da-f]{32}$/);
  expect(repo.has('ran')).toBe(false);
});

test('a launcher is the same in two checkouts, though it holds their paths', async () => {
  const [one, other] = [folder(), folder()].map((repo) =>
    install(repo, 'node_modules/.bin/tool', `#!/bin/sh\nexec node ${repo.root}/node_modules/tool/cli.js\n`),
  );
  expect(await digestOf(one, folder(), 'tool')).toBe(await digestOf(other, folder(), 'tool'));
});

test('an unchanged launcher still shows the upgrade of its npm or Python package', async () => {
  const [repo, machine] = [folder(), folder({ 'lib/python3.12/site-packages/black-1.0.dist-info/RECORD': '' })];
  install(machine, 'bin/black', '#!/usr/bin/python3\nimport sys\nfrom black import main\n');
  install(machine, 'lib/node_modules/tool/bin/cli.js', '#!/usr/bin/env node\n');
  symlinkSync('../lib/node_modules/tool/bin/cli.js', machine.path('bin/tool'));
  const both = () => Promise.all(['black', 'tool'].map((name) => digestOf(repo, machine, name)));
  const [black, tool] = await both();
  machine.remove('lib/python3.12').write({
    'lib/python3.12/site-packages/black-2.0.dist-info/RECORD': '',
    'lib/node_modules/tool/package.json': { version: '2.0.0' },
  });
  const after = await both();
  expect([after[0] === black, after[1] === tool]).toEqual([false, false]);
});
