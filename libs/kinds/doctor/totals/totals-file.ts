import { VerigraphError } from '../../../core/error.ts';
import { isMapping, type Fields } from '../../../core/mapping.ts';
import { lineOfJsonPath, parseJsonc } from '../../../repo/settings/jsonc.ts';
import { MEGABYTE, lineAt } from '../../../repo/files/read.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { TOTALS_FILE } from '../file-sets.ts';

/** Its value is the version of our way of counting. A file without it holds verify-doctor's counts. */
export const MARK = '_verigraph';
export const COUNTING_VERSION = 1;

const RESTORE =
  'Restore the file from git, keeping the lower number of each pair. See https://git-scm.com/docs/git-restore';

export interface Totals {
  fields: Fields;
  /** verify-doctor wrote the file, so it is compared on the forms that verify-doctor counts. */
  isNarrow: boolean;
  limitOf(key: string): number | undefined;
  lineOf(key: string): number;
}

/** Nothing when the repository has no totals file. A damaged one is an error. */
export function readTotals(workspace: Workspace): Totals | undefined {
  if (!workspace.has(TOTALS_FILE)) return undefined;
  return parseTotals(workspace.readText(TOTALS_FILE, MEGABYTE));
}

function parseTotals(text: string): Totals {
  const damaged = (message: string, line = 1, advice = RESTORE): Error =>
    new VerigraphError(message, { file: TOTALS_FILE, line, advice });
  const marker = text.search(/^(?:<{7}|={7}|>{7})/m);
  if (marker !== -1) throw damaged('The totals file holds merge conflict markers.', lineAt(text, marker));
  let data: unknown;
  try {
    data = parseJsonc(text, TOTALS_FILE);
  } catch (error) {
    throw error instanceof VerigraphError ? damaged(error.message, error.place.line) : error;
  }
  if (!isMapping(data)) throw damaged('The totals file is not a JSON object.');
  const fields: Fields = data;
  const lineOf = (key: string): number => lineOfJsonPath(text, [key]);
  if (MARK in fields && fields[MARK] !== COUNTING_VERSION) {
    const message = `The totals file has format ${fields[MARK]}, and this release reads format ${COUNTING_VERSION}.`;
    throw damaged(message, lineOf(MARK), 'Upgrade verigraph.');
  }
  const limitOf = (key: string): number | undefined => (typeof fields[key] === 'number' ? fields[key] : undefined);
  return { fields, isNarrow: !(MARK in fields), limitOf, lineOf };
}
