// verigraph is in no public registry, so CI installs it from a tarball that the repository holds.
import { readdirSync } from 'node:fs';
import type { Workspace } from '../core/workspace.ts';

export const TARBALL_FOLDER = '.verigraph';
export const TARBALL_PATTERN = `${TARBALL_FOLDER}/verigraph-*.tgz`;

/** The tarballs in their usual place. This reads the disk, because many repositories ignore `*.tgz`. */
export function ownTarballs(workspace: Workspace): string[] {
  if (!workspace.isFolder(TARBALL_FOLDER)) return [];
  return readdirSync(workspace.absolute(TARBALL_FOLDER))
    .filter((name) => /^verigraph-.*\.tgz$/.test(name))
    .map((name) => `${TARBALL_FOLDER}/${name}`)
    .sort();
}

/** The path in a dependency such as `file:../verigraph-0.1.0.tgz`. Nothing for a version or a URL. */
export function localPathOf(dependency: string): string | undefined {
  return /^(?:file:|link:|portal:|(?=\.{0,2}\/))(.+)/.exec(dependency)?.[1];
}
