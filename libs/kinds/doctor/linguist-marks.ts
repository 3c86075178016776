import { matcher } from '../../repo/files/matcher.ts';
import type { Workspace } from '../../core/workspace.ts';
import { GIT_ATTRIBUTES } from './file-sets.ts';

/** A line of `.gitattributes` that says whether some paths are generated or vendored. */
export interface LinguistMark {
  pattern: string;
  line: number;
  isSet: boolean;
  covers(path: string): boolean;
}

const LONGEST_PATTERN = 500;
const ATTRIBUTE = /^([-!]?)linguist-(?:generated|vendored)(?:=(\w+))?$/;
// Such a pattern adjusts language statistics, and would hide the whole project.
const NAMES_NOTHING = /^[/*]*(?:\.\w+)?$/;

export function readLinguistMarks(workspace: Workspace): LinguistMark[] {
  if (!workspace.isFile(GIT_ATTRIBUTES)) return [];
  try {
    return linguistMarksIn(workspace.readText(GIT_ATTRIBUTES));
  } catch {
    // Without the marks, more files are examined, never fewer.
    return [];
  }
}

export function linguistMarksIn(text: string): LinguistMark[] {
  return text.split('\n').flatMap((content, index) => {
    const [pattern = '', ...attributes] = content.trim().split(/\s+/);
    const mark = attributes.map((attribute) => ATTRIBUTE.exec(attribute)).find(Boolean);
    if (!mark || pattern.length > LONGEST_PATTERN || pattern.startsWith('#') || NAMES_NOTHING.test(pattern)) return [];
    const glob = pattern.includes('/') ? pattern.replace(/^\//, '') : `**/${pattern}`;
    return { pattern, line: index + 1, isSet: !mark[1] && mark[2] !== 'false', covers: matcher([glob]) };
  });
}
