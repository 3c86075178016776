import { posix } from 'node:path';
import { groupBy } from '../core/collections.ts';
import type { BaselineEntry } from '../core/result.ts';

interface PartialPairing {
  excused: ReadonlyMap<BaselineEntry, BaselineEntry>;
  unused: readonly BaselineEntry[];
}

/**
 * Guesses the new path of each file that is gone and still has unused entries. The ratchet cannot ask git, because a
 * verdict must follow from the files alone. Only a file with unexcused debt can be a new path, and only of one file.
 */
export function guessRenames(
  { excused, unused }: PartialPairing,
  debts: readonly BaselineEntry[],
  context: { isFileGone(file: string): boolean },
): Map<string, string> {
  const unexcused = groupBy(
    debts.filter((debt) => !excused.has(debt)),
    (debt) => debt.file,
  );
  if (unexcused.size === 0) return new Map();
  const moves = groupBy(excused, ([, entry]) => entry.file);
  const leftOver = [...groupBy(unused, (entry) => entry.file)].filter(([file]) => context.isFileGone(file));
  // A file that has entries of its own was there before, so it is no other file's new path.
  const oldFiles = new Set([...excused.values(), ...unused].map((entry) => entry.file));
  const candidates = new Set([...unexcused.keys()].filter((file) => !oldFiles.has(file)));

  const bySameName = (file: string): string | undefined =>
    [...candidates]
      .filter((candidate) => posix.basename(candidate) === posix.basename(file))
      .sort((a, b) => sharedFolders(b, file) - sharedFolders(a, file))[0];
  const byMovedEntries = (file: string, left: BaselineEntry[]): string | undefined => {
    const moved = moves.get(file) ?? [];
    const destinations = [...groupBy(moved, ([debt]) => debt.file)];
    const half = (moved.length + left.length) / 2;
    return destinations.find(([path, taken]) => candidates.has(path) && taken.length >= half)?.[0];
  };
  // A file is often renamed together with the one function or class in it.
  const bySameSyntax = (_file: string, left: BaselineEntry[]): string | undefined => {
    const wanted = syntaxOf(left);
    return left.every((entry) => entry.syntax !== undefined)
      ? [...candidates].find((path) => syntaxOf(unexcused.get(path) ?? []) === wanted)
      : undefined;
  };

  const renames = new Map<string, string>();
  for (const guess of [bySameName, byMovedEntries, bySameSyntax]) {
    for (const [file, left] of leftOver) {
      const newPath = renames.has(file) ? undefined : guess(file, left);
      if (newPath === undefined) continue;
      renames.set(file, newPath);
      candidates.delete(newPath);
    }
  }
  return renames;
}

function sharedFolders(a: string, b: string): number {
  const folders = new Set(posix.dirname(a).split('/'));
  return posix
    .dirname(b)
    .split('/')
    .filter((folder) => folders.has(folder)).length;
}

function syntaxOf(entries: readonly BaselineEntry[]): string {
  return entries
    .map(({ rule, syntax }) => `${rule} ${syntax}`)
    .sort()
    .join('\n');
}
