import { accessSync, constants, existsSync } from 'node:fs';
import { join } from 'node:path';
import { VerigraphError, messageOf } from '../../core/error.ts';
import type { Workspace } from '../../core/workspace.ts';
import { OUT_FOLDER } from './paths.ts';
import { writeAtomic } from './write.ts';

/** Makes the folder ignore itself, so that a run leaves `git status` clean even before `verigraph init`. */
export function prepareOutFolder(workspace: Workspace): void {
  const folder = workspace.absolute(OUT_FOLDER);
  // A folder that the user named may hold files of theirs, which must not become ignored.
  const isOurs = folder === join(workspace.root, OUT_FOLDER) || !existsSync(folder);
  const ignoreFile = join(folder, '.gitignore');
  try {
    if (isOurs && !existsSync(ignoreFile)) writeAtomic(ignoreFile, '*\n', { disposable: true });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw new VerigraphError(`Results cannot be stored here. ${messageOf(error)}`, {
      file: folder,
      advice: 'If the checkout is read-only, name another place with --out-dir or VERIGRAPH_OUT_DIR.',
    });
  }
}
