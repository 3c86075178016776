import { memoised } from '../../core/collections.ts';
import { matcher } from '../../repo/files/matcher.ts';
import type { Workspace } from '../../core/workspace.ts';
import { FOREIGN_FOLDERS, GENERATED_NAMES } from './file-sets.ts';
import { readLinguistMarks } from './linguist-marks.ts';
import { folderOf } from '../../repo/files/folders.ts';

/** Leaves out fixtures, vendored code and generated code, as their paths and `.gitattributes` tell them. */
export function ownFiles(workspace: Workspace, files: readonly string[]): string[] {
  const isInForeignFolder = inFolderNamed(FOREIGN_FOLDERS);
  const hasGeneratedName = matcher(GENERATED_NAMES);
  const marks = readLinguistMarks(workspace);
  return files.filter(
    (path) =>
      !isInForeignFolder(path) && !hasGeneratedName(path) && !marks.findLast(({ covers }) => covers(path))?.isSet,
  );
}

export function inFolderNamed(names: readonly string[]): (path: string) => boolean {
  const answers = new Map<string, boolean>();
  return (path) => {
    const folder = folderOf(path);
    return memoised(answers, folder, () => folder.split('/').some((name) => names.includes(name)));
  };
}
