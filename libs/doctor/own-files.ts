import { memoised } from '../core/collections.ts';
import { matcher } from '../workspace/matcher.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { FOREIGN_FOLDERS, GENERATED_NAMES, GIT_ATTRIBUTES } from './file-sets.ts';
import { folderOf } from './folders.ts';

const LONGEST_PATTERN = 500;
const LINGUIST_MARK = /^([-!]?)linguist-(?:generated|vendored)(?:=(\w+))?$/;

/** Leaves out fixtures, vendored code and generated code, as their paths and `.gitattributes` tell them. */
export function ownFiles(workspace: Workspace, files: readonly string[]): string[] {
  const isInForeignFolder = inFolderNamed(FOREIGN_FOLDERS);
  const hasGeneratedName = matcher(GENERATED_NAMES);
  const marks = linguistMarks(workspace);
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

function linguistMarks(workspace: Workspace): { covers: (path: string) => boolean; isSet: boolean }[] {
  if (!workspace.isFile(GIT_ATTRIBUTES)) return [];
  let text: string;
  try {
    text = workspace.readText(GIT_ATTRIBUTES);
  } catch {
    // Without the marks, more files are examined, never fewer.
    return [];
  }
  return text.split('\n').flatMap((line) => {
    const [pattern = '', ...attributes] = line.trim().split(/\s+/);
    const mark = attributes.map((attribute) => LINGUIST_MARK.exec(attribute)).find(Boolean);
    // A pattern with no name in it adjusts language statistics, and would hide the whole project.
    if (!mark || pattern.length > LONGEST_PATTERN || pattern.startsWith('#') || /^[/*]*(?:\.\w+)?$/.test(pattern))
      return [];
    const glob = pattern.includes('/') ? pattern.replace(/^\//, '') : `**/${pattern}`;
    return { covers: matcher([glob]), isSet: !mark[1] && mark[2] !== 'false' };
  });
}
