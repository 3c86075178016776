import { diffArrays } from 'diff';
import type { Change } from '../change.ts';
import { withoutRustTests } from '../code/rust-tests.ts';

/** Lines that were replaced by others. Either list may be empty. */
export interface Edit {
  removed: string[];
  added: string[];
  /** Of the first added line. */
  line: number;
}

export interface EditedSource {
  file: string;
  before: string;
  after: string;
  edits: Edit[];
}

/** A rewrite this large takes long to compare, and is no small adjustment to one test. */
const MOST_EDITED_LINES = 2000;

/** The source files that the change adds or modifies, without any tests that they hold. */
export function editedSources(change: Change): EditedSource[] {
  return change.withRole('source').flatMap(({ path: file, status }) => {
    if (status === 'removed') return [];
    const [before = '', after = ''] = (['base', 'head'] as const).map((side) =>
      withoutRustTests(change.text(side, file), file),
    );
    return before.replace(/\s+/g, ' ') === after.replace(/\s+/g, ' ') && !file.endsWith('.py')
      ? []
      : { file, before, after, edits: editsBetween(before, after) };
  });
}

function editsBetween(before: string, after: string): Edit[] {
  const linesOf = (text: string): string[] => text.split('\n').map((line) => line.trim());
  if (before === '') return [{ removed: [], added: linesOf(after), line: 1 }];
  const edits: Edit[] = [];
  let line = 1;
  let open: Edit | undefined;
  for (const { added, removed, value } of diffArrays(linesOf(before), linesOf(after), {
    maxEditLength: MOST_EDITED_LINES,
  }) ?? []) {
    if (added || removed) {
      if (!open) edits.push((open = { removed: [], added: [], line }));
      (added ? open.added : open.removed).push(...value);
    } else open = undefined;
    if (!removed) line += value.length;
  }
  return edits;
}
