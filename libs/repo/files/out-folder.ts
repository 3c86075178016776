import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { OUT_FOLDER } from './paths.ts';
import { writeAtomic } from './write.ts';

/** Makes the folder ignore itself, so that a run leaves `git status` clean even before `verigraph init`. */
export function prepareOutFolder(root: string): void {
  const ignoreFile = join(root, OUT_FOLDER, '.gitignore');
  if (!existsSync(ignoreFile)) writeAtomic(ignoreFile, '*\n', { disposable: true });
}
