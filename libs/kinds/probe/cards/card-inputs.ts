import { join } from 'node:path';
import { VerigraphError } from '../../../core/error.ts';
import { realPath } from '../../../repo/files/disk.ts';
import { isWithin, relativePath } from '../../../repo/files/paths.ts';
import { FolderWorkspace } from '../../../repo/files/folder-workspace.ts';
import { JAVASCRIPT } from '../../../repo/packages/manifests.ts';
import type { Card, CheckerEntry } from './card-schema.ts';
import { locate, checkerOfEntry, toyName, type Folders } from './checker.ts';
import type { TrialSetup } from './trial.ts';

/** A checker's command, and what the sandbox lets it read. */
export type CheckerAccess = Pick<TrialSetup, 'command' | 'visible'>;

/** They say which installed packages a checker gets. */
const PACKAGE_FILES = ['package.json', ...JAVASCRIPT.lockfiles];

/** The files that a card's checkers name, from the root, whether they exist or not. */
export function namedFiles(card: Card, folders: Folders): string[] {
  const files = card.verify.flatMap(({ ref, cmd, verdict }) => {
    if (verdict === 'not-applicable') return [];
    return [...(ref === undefined ? [] : [locate(ref, folders)]), ...filesInCommand(cmd, folders)];
  });
  return [...new Set([...files.map((file) => relativePath(folders.root, file)), ...PACKAGE_FILES])];
}

/** The card's `inputs`, as patterns from the root. */
export function inputPatterns({ inputs }: Card, folders: Folders): string[] {
  return inputs.map((pattern) =>
    toyName(pattern) === undefined ? pattern : relativePath(folders.root, locate(pattern, folders)),
  );
}

/** A checker sees only what its card declares. Reading another file then fails, and cannot make a cached pass stale. */
export function checkerAccess(card: Card, entry: CheckerEntry, folders: Folders): CheckerAccess {
  const { command, files } = checkerOfEntry(entry, folders);
  const declared = new FolderWorkspace(folders.root).matchOnDisk(inputPatterns(card, folders));
  const wanted = [...files, ...[...declared, ...PACKAGE_FILES].map((path) => join(folders.root, path))];
  // A card may be a stranger's, so naming a file elsewhere, or a link to one, does not make it readable.
  const isOurs = (path: string): boolean =>
    [folders.root, folders.toys].some((folder) => folder !== undefined && isWithin(folder, realPath(path) ?? '/'));
  return { command, visible: wanted.filter(isOurs) };
}

function filesInCommand(cmd: string | undefined, folders: Folders): string[] {
  try {
    return cmd === undefined ? [] : checkerOfEntry({ cmd }, folders).files;
  } catch (error) {
    // The error is reported when the checker is tried.
    if (error instanceof VerigraphError) return [];
    throw error;
  }
}
