import { VerigraphError } from '../../../core/error.ts';
import type { Place, Specs } from '../../../repo/specs/model.ts';
import type { Change } from '../change.ts';
import { similarity } from '../code/tokens.ts';
import type { OtherKinds } from '../other-kinds.ts';
import type { Observation } from '../rules.ts';

const SAME_ITEM = 0.5;

/** Finds cases, criteria and checklist items that were removed, and cases that no longer need a test. */
export async function loosenedSpecs(change: Change, kinds: OtherKinds): Promise<Observation[]> {
  const read = (side: 'base' | 'head'): Promise<Specs[] | undefined> =>
    kinds.specsIn(change[side]).catch((error: unknown) => {
      if (!(error instanceof VerigraphError)) throw error;
      change.unreadable.set('the specs', [error.place.file, error.message].filter(Boolean).join(': '));
      return undefined;
    });
  const before = await read('base');
  const after = before?.length ? await read('head') : undefined;
  // Removing the whole gate is reported once, as a change to the configuration.
  if (!before || !after?.length) return [];
  const all = <Item>(sets: Specs[], pick: (specs: Specs) => Item[]): Item[] => sets.flatMap(pick);
  const lineOf = (side: 'base' | 'head', { file, line }: Place): string =>
    change.text(side, file).split('\n')[line - 1]?.trim() ?? '';
  const observe = (message: string, old: Place, fresh?: Place): Observation => {
    const { file, line } = fresh ?? old;
    return {
      rule: 'spec-loosened',
      message,
      file,
      line,
      before: lineOf('base', old),
      after: fresh ? lineOf('head', fresh) : '',
    };
  };

  const cases = pairUp(
    all(before, (it) => it.cases),
    all(after, (it) => it.cases),
    [
      (old, fresh) => old.id === fresh.id && old.feature.name === fresh.feature.name && isAlike(old.text, fresh.text),
      // Some formats number their cases by position, and others name them by a title that may be reworded.
      (old, fresh) => old.feature.format !== 'test-cases' && old.text !== '' && old.text === fresh.text,
      (old, fresh) => old.id === fresh.id && old.feature.name === fresh.feature.name,
      (old, fresh) => old.id === fresh.id,
      (old, fresh) => old.id.includes(' ') && old.file === fresh.file && isAlike(old.id, fresh.id),
    ],
  );
  const removedIds = cases.flatMap(({ old, fresh }) => (fresh ? [] : old.id));
  const criteria = pairUp(
    all(before, (it) => it.criteria),
    all(after, (it) => it.criteria),
    [(old, fresh) => old.id === fresh.id],
  );
  const items = pairUp(
    all(before, (it) => it.checklist),
    all(after, (it) => it.checklist),
    [(old, fresh) => old.text === fresh.text, (old, fresh) => isAlike(old.text, fresh.text)],
  );
  return [
    ...cases.flatMap(({ old, fresh }) => {
      if (!fresh) return observe(`The case ${old.id} is removed.`, old);
      if (fresh.manual && !old.manual)
        return observe(`The case ${old.id} is made manual, so it needs no test.`, old, fresh);
      const lost = (old.examples?.length ?? 0) - (fresh.examples?.length ?? 0);
      return lost > 0 ? observe(`The case ${old.id} has fewer examples.`, old, fresh) : [];
    }),
    ...criteria.flatMap(({ old, fresh }) => {
      if (!fresh) return observe(`The criterion ${old.id} is removed.`, old);
      const lost = old.links.filter((id) => !fresh.links.includes(id) && !removedIds.includes(id));
      return lost.length > 0 && fresh.links.length < old.links.length
        ? observe(`The criterion ${old.id} no longer needs ${lost.join(', ')}.`, old, fresh)
        : [];
    }),
    ...items.flatMap(({ old, fresh }) =>
      fresh || isArchived(change, old) ? [] : observe(`The checklist item "${old.text}" is removed.`, old),
    ),
  ];
}

/** Pairs by each test in turn, from the strictest on. Each item is used once. */
function pairUp<Item>(
  before: Item[],
  after: Item[],
  tests: ((old: Item, fresh: Item) => boolean)[],
): { old: Item; fresh?: Item }[] {
  const pairs = before.map((old): { old: Item; fresh?: Item } => ({ old }));
  const unused = [...after];
  for (const isSame of tests) {
    for (const pair of pairs.filter(({ fresh }) => !fresh)) {
      const index = unused.findIndex((fresh) => isSame(pair.old, fresh));
      if (index !== -1) [pair.fresh] = unused.splice(index, 1);
    }
  }
  return pairs;
}

function isAlike(a: string, b: string): boolean {
  const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/\p{Script=Han}|[\p{L}\d]+/gu));
  return a === b || similarity(wordsOf(a), wordsOf(b)) >= SAME_ITEM;
}

/** OpenSpec moves a finished change, with its tasks, into an archive. */
function isArchived(change: Change, { file }: Place): boolean {
  return change.files.some(
    ({ path, status }) =>
      status === 'added' && path.includes('/archive/') && change.text('head', path) === change.text('base', file),
  );
}
