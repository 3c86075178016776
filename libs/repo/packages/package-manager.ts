import { LOCKS } from 'package-manager-detector/constants';
import { stringsAt } from '../../core/mapping.ts';
import type { Workspace } from '../../core/workspace.ts';
import { JAVASCRIPT } from './manifests.ts';
import { readJsonIfValid } from './read-manifest.ts';

const NAMES = ['npm', 'pnpm', 'yarn', 'bun'] as const;

export interface PackageManager {
  name: (typeof NAMES)[number];
  /** The major version that `packageManager` in package.json pins. */
  pinnedMajor?: number;
  /** Absent when git ignores it too, because it will then be missing in CI. */
  lockfile?: string;
}

/** The manager of the JavaScript packages at the root: the one that package.json names, or else the lockfile's. */
export function packageManagerOf(workspace: Workspace): PackageManager {
  const manifest = readJsonIfValid(workspace, 'package.json');
  const [, pinned, major] = /^\^?(\w+)@(\d+)/.exec(stringsAt(manifest, 'packageManager').join()) ?? [];
  const lockfiles = JAVASCRIPT.lockfiles.filter((file) => workspace.isFile(file));
  const tracked = lockfiles.filter((file) => workspace.files.includes(file));
  const candidates = [
    pinned,
    ...stringsAt(manifest, 'devEngines', 'packageManager', 'name'),
    ...[...tracked, ...lockfiles].map((file) => LOCKS[file]),
    workspace.isFile('pnpm-workspace.yaml') && 'pnpm',
  ];
  const [name = 'npm'] = candidates.flatMap((candidate) => NAMES.filter((known) => known === candidate));
  return {
    name,
    pinnedMajor: name === pinned ? Number(major) : undefined,
    lockfile: tracked.find((file) => LOCKS[file] === name),
  };
}
