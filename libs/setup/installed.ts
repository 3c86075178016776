import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Workspace } from '../core/workspace.ts';

const OLDEST_NX = { major: 23, minor: 3 };

/** The version of a package among the repository's own, or in the Nx wrapper's installation. */
export function installedVersion(workspace: Workspace, name: string): string | undefined {
  for (const from of ['package.json', '.nx/installation/package.json']) {
    try {
      const manifest = createRequire(workspace.absolute(from)).resolve(`${name}/package.json`);
      return String((JSON.parse(readFileSync(manifest, 'utf8')) as { version?: unknown }).version);
    } catch {
      continue;
    }
  }
  return undefined;
}

/** Says so when the installed Nx is too old for the plugin. Only pnpm's and Yarn's warnings would tell otherwise. */
export function outdatedNx(workspace: Workspace): string | undefined {
  const [, major, minor] = /^(\d+)\.(\d+)/.exec(installedVersion(workspace, 'nx') ?? '') ?? [];
  const isOld =
    Number(major) < OLDEST_NX.major || (Number(major) === OLDEST_NX.major && Number(minor) < OLDEST_NX.minor);
  return isOld
    ? `The verigraph plugin needs Nx ${OLDEST_NX.major}.${OLDEST_NX.minor} or later, and this is Nx ${major}.${minor}.`
    : undefined;
}
