import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Workspace } from '../core/workspace.ts';

type Location = Pick<Workspace, 'absolute'>;

const OLDEST_NX = 22;

/** The version of a package among the repository's own, or in the Nx wrapper's installation. */
export function installedVersion(workspace: Location, name: string): string | undefined {
  const manifest = resolveInstalled(workspace, `${name}/package.json`);
  return manifest && String((JSON.parse(readFileSync(manifest, 'utf8')) as { version?: unknown }).version);
}

/** Loads a module of the repository's own installation, which need not be visible from ours. */
export function requireInstalled(workspace: Workspace, module: string): unknown {
  return createRequire(import.meta.url)(resolveInstalled(workspace, module) ?? module);
}

export function nxIsOlderThan(workspace: Location, major: number, minor = 0): boolean {
  const [ownMajor = NaN, ownMinor = NaN] = installedVersion(workspace, 'nx')?.split('.').map(Number) ?? [];
  return ownMajor < major || (ownMajor === major && ownMinor < minor);
}

/** Says so when the installed Nx is too old for the plugin. */
export function outdatedNx(workspace: Workspace): string | undefined {
  if (!nxIsOlderThan(workspace, OLDEST_NX)) return undefined;
  return `The verigraph plugin needs Nx ${OLDEST_NX} or later, and this is Nx ${installedVersion(workspace, 'nx')}.`;
}

function resolveInstalled(workspace: Location, module: string): string | undefined {
  for (const from of ['package.json', '.nx/installation/package.json']) {
    try {
      return createRequire(workspace.absolute(from)).resolve(module);
    } catch {
      continue;
    }
  }
  return undefined;
}
