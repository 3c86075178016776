import { VerigraphError } from '../../core/error.ts';
import type { Workspace } from '../../core/workspace.ts';
import { matcher } from '../files/matcher.ts';

export const GIT_ATTRIBUTES = '.gitattributes';

/** A line of `.gitattributes` that says whether some paths are generated or vendored. */
export interface LinguistMark {
  role: 'generated' | 'vendored';
  /** False for a mark such as `-linguist-vendored`, which says that the paths are the project's own. */
  isSet: boolean;
  covers(path: string): boolean;
}

const LONGEST_PATTERN = 500;
const ATTRIBUTE = /^([-!]?)linguist-(generated|vendored)(?:=(\w+))?$/;
// A pattern such as `*.js` only adjusts GitHub's language statistics, and would hide the whole project.
const NAMES_NO_PLACE = /^[/*]*(?:\.\w+)?$/;

export function readLinguistMarks(workspace: Workspace): LinguistMark[] {
  if (!workspace.isFile(GIT_ATTRIBUTES)) return [];
  try {
    return workspace.readText(GIT_ATTRIBUTES).split('\n').flatMap(markOnLine);
  } catch (error) {
    if (error instanceof VerigraphError) return [];
    throw error;
  }
}

function markOnLine(line: string): LinguistMark[] {
  const [pattern = '', ...attributes] = line.trim().split(/\s+/);
  const [, sign, role, value] = attributes.map((attribute) => ATTRIBUTE.exec(attribute)).find(Boolean) ?? [];
  if (!role || pattern.length > LONGEST_PATTERN || pattern.startsWith('#') || NAMES_NO_PLACE.test(pattern)) return [];
  const glob = pattern.includes('/') ? pattern.replace(/^\//, '') : `**/${pattern}`;
  return [{ role: role as LinguistMark['role'], isSet: !sign && value !== 'false', covers: matcher([glob]) }];
}
