import { join } from 'node:path';
import { VerigraphError } from '../../../core/error.ts';
import { realPath } from '../../../repo/files/disk.ts';
import { isWithin, relativePath } from '../../../repo/files/paths.ts';
import { FolderWorkspace } from '../../../repo/files/folder-workspace.ts';
import { JAVASCRIPT } from '../../../repo/packages/manifests.ts';
import type { Card, Specimen } from './card-schema.ts';
import { locate, specimenChecker, toyName, type Folders } from './checker.ts';
import type { Apparatus } from './trial.ts';

/** A checker's command, and what the sandbox lets it read. */
export type Equipment = Pick<Apparatus, 'command' | 'visible'>;

/** They say which installed packages a checker gets. */
const PACKAGE_FILES = ['package.json', ...JAVASCRIPT.lockfiles];

/** The files that a card's specimens name, from the root, whether they exist or not. */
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

/** A recorded specimen sees only what its card declares, so that an undeclared file fails instead of going stale. */
export function equipSpecimen(card: Card, specimen: Specimen, folders: Folders): Equipment {
  const { command, files } = specimenChecker(specimen, folders);
  const declared = new FolderWorkspace(folders.root).matchOnDisk(inputPatterns(card, folders));
  const wanted = [...files, ...[...declared, ...PACKAGE_FILES].map((path) => join(folders.root, path))];
  // A card may be a stranger's, so naming a file elsewhere, or a link to one, does not make it readable.
  const isOurs = (path: string): boolean =>
    [folders.root, folders.toys].some((folder) => folder !== undefined && isWithin(folder, realPath(path) ?? '/'));
  return { command, visible: wanted.filter(isOurs) };
}

function filesInCommand(cmd: string | undefined, folders: Folders): string[] {
  try {
    return cmd === undefined ? [] : specimenChecker({ cmd }, folders).files;
  } catch (error) {
    // Running the specimen reports it.
    if (error instanceof VerigraphError) return [];
    throw error;
  }
}
