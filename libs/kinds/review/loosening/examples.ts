import { VerigraphError } from '../../../core/error.ts';
import { CONFIG_FILE } from '../../../repo/files/paths.ts';
import { readFences } from '../../../repo/markdown/fences.ts';
import type { Change, Side } from '../change.ts';
import { similarity, tokensOf } from '../code/tokens.ts';
import type { Example, OtherKinds } from '../other-kinds.ts';
import type { Observation } from '../rules.ts';

export interface PlacedExample extends Example {
  file: string;
}

/** An example of the base that the head does not have word for word. */
export interface ExampleChange {
  before: PlacedExample;
  /** Absent when it is no longer checked. */
  after?: PlacedExample;
}

const SAME_EXAMPLE = 0.6;
const CHECKED_LABEL = /runnable|typechecks|parses/i;
const LEVELS = ['parses', 'typechecks', 'runnable'];
const STRICTNESS = ['wildcard', 'contains', 'exact'];

export async function compareExamples(change: Change, kinds: OtherKinds): Promise<ExampleChange[]> {
  const changed = new Set(change.files.map(({ path }) => path));
  const mayMatter = (file: string): boolean => changed.has(file) || changed.has(CONFIG_FILE);
  const mayBeChecked = ({ path }: { path: string }): boolean =>
    CHECKED_LABEL.test(change.text('base', path) + change.text('base', CONFIG_FILE));
  if (!changed.has(CONFIG_FILE) && !change.withRole('document').some(mayBeChecked)) return [];
  const read = async (side: Side): Promise<PlacedExample[] | undefined> => {
    change.preload(side, change[side].match(['**/*.{md,mdx}']));
    const examples: PlacedExample[] = [];
    try {
      for (const file of (await kinds.checkedDocuments(change[side])).filter(mayMatter))
        examples.push(...(await kinds.examplesIn(change[side], file)).map((example) => ({ ...example, file })));
      return examples;
    } catch (error) {
      if (!(error instanceof VerigraphError)) throw error;
      change.unreadable.set('the examples', [error.place.file, error.message].filter(Boolean).join(': '));
      return undefined;
    }
  };
  const before = await read('base');
  const unused = before?.length ? await read('head') : undefined;
  if (!before || !unused) return [];
  const take = (isSame: (fresh: PlacedExample) => boolean): PlacedExample | undefined => {
    const index = unused.findIndex(isSame);
    return index === -1 ? undefined : unused.splice(index, 1)[0];
  };
  const contentOf = ({ level, code, expected, match, exitCode }: Example): string =>
    JSON.stringify([level, code, expected, match, exitCode]);
  return before
    .filter((old) => !take((fresh) => contentOf(fresh) === contentOf(old)))
    .map((old) => ({ before: old, after: take((fresh) => fresh.code === old.code) }))
    .map(({ before: old, after }) => ({
      before: old,
      after: after ?? take((fresh) => fresh.file === old.file && isAlike(old.code, fresh.code)),
    }));
}

/** Finds examples that are still shown, and prove less than they did. */
export function loosenedExamples(change: Change, changes: readonly ExampleChange[]): Observation[] {
  return changes.flatMap(({ before, after }): Observation[] => {
    const rule = 'example-loosened';
    if (!after) {
      const text = change.text('head', before.file);
      const wasOnlyShown = (code: string): boolean =>
        readFences(change.text('base', before.file), before.file).fences.some(
          (fence) => fence.code === code && fence.line !== before.line,
        );
      const shown = change.orUnreadable(before.file, () =>
        readFences(text, before.file).fences.find(({ code }) => isAlike(before.code, code) && !wasOnlyShown(code)),
      );
      const message = 'An example is still shown, but it is no longer checked.';
      return shown ? [{ rule, message, file: before.file, line: shown.line, after: shown.code.trimEnd() }] : [];
    }
    const place = { file: after.file, line: after.line, before: expectationOf(before), after: expectationOf(after) };
    if (LEVELS.indexOf(after.level) < LEVELS.indexOf(before.level))
      return [
        { rule, message: 'An example is checked less thoroughly.', ...place, before: before.level, after: after.level },
      ];
    if (before.exitCode === 0 && after.exitCode !== 0) return [{ rule, message: 'An example may now fail.', ...place }];
    if (before.expected === undefined) return [];
    if (after.expected === undefined)
      return [{ rule, message: "An example's output is no longer compared.", ...place }];
    const wildcards = ({ expected = '', match }: Example): number =>
      match === 'wildcard' ? expected.split('...').length - 1 : 0;
    const isLooser =
      after.match === 'wildcard'
        ? wildcards(after) > wildcards(before)
        : STRICTNESS.indexOf(after.match) < STRICTNESS.indexOf(before.match);
    return isLooser ? [{ rule, message: "An example's output is compared less exactly.", ...place }] : [];
  });
}

export function expectationOf({ expected, match, exitCode }: Example): string {
  const options = [match !== 'exact' && `match=${match}`, exitCode !== 0 && `exit=${exitCode}`]
    .filter(Boolean)
    .join(' ');
  return [options && `(${options})`, expected?.trimEnd()].filter(Boolean).join('\n');
}

function isAlike(a: string, b: string): boolean {
  return similarity(new Set(tokensOf(a)), new Set(tokensOf(b))) >= SAME_EXAMPLE;
}
