import { expect, it } from 'vitest';
import { repository } from '../../test-support/folder.ts';
import { FolderWorkspace } from '../files/folder-workspace.ts';
import { ecosystemOfManifest, isLockfile } from './manifests.ts';
import { packageManagerOf } from './package-manager.ts';

it.each([
  [{}, { name: 'npm' }],
  [
    { 'package.json': '{ broken', 'bun.lockb': '' },
    { name: 'bun', lockfile: 'bun.lockb' },
  ],
  [
    { 'package.json': { packageManager: 'yarn@4.1.0' }, 'package-lock.json': '' },
    { name: 'yarn', pinnedMajor: 4 },
  ],
  [{ 'package.json': { devEngines: { packageManager: { name: 'pnpm' } } } }, { name: 'pnpm' }],
  [{ '.gitignore': 'yarn.lock', 'yarn.lock': '' }, { name: 'yarn' }],
  [
    { '.gitignore': 'yarn.lock', 'yarn.lock': '', 'package-lock.json': '' },
    { name: 'npm', lockfile: 'package-lock.json' },
  ],
])('finds the package manager of %j', (files, expected) => {
  expect(packageManagerOf(new FolderWorkspace(repository(files).root))).toEqual(expected);
});

it.each([
  ['api/requirements-dev.txt', 'python', false],
  ['Shop.csproj', 'dotnet', false],
  ['web/package.json', 'javascript', false],
  ['my-package.json', undefined, false],
  ['crates/a/Cargo.lock', undefined, true],
])('knows what %s is', (path, ecosystem, locks) => {
  expect([ecosystemOfManifest(path)?.name, isLockfile(path)]).toEqual([ecosystem, locks]);
});
