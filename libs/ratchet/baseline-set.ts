import { mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { VerigraphError } from '../core/error.ts';
import type { BaselineEntry } from '../core/result.ts';
import { BASELINE_FOLDER } from '../repo/files/paths.ts';
import type { Workspace } from '../core/workspace.ts';
import { writeAtomic } from '../repo/files/write.ts';
import { conflictSides, formatBaseline, formatRules, parseBaseline, parseRules, subjectOf } from './baseline-file.ts';
import { RULES_FILE, baselineFiles, isBaselineFile, missingRules } from './baseline-store.ts';
import { intersect } from './pairing.ts';

/** One check's baseline file. */
export interface CheckBaseline {
  check: string;
  entries: BaselineEntry[];
}

/** A whole baseline. */
export interface BaselineSet {
  rules: string[];
  byPath: Map<string, CheckBaseline>;
}

/** The text of each file in the baseline's folder, by path. */
export type BaselineTexts = ReadonlyMap<string, string>;

export function readBaselineTexts(workspace: Workspace): BaselineTexts {
  const paths = [...(workspace.isFile(RULES_FILE) ? [RULES_FILE] : []), ...baselineFiles(workspace)];
  return new Map(paths.map((path) => [path, workspace.readText(path)]));
}

/** Nothing when there is no baseline. To `mend` a merge conflict is to keep every rule, and the debt on both sides. */
export function parseBaselineSet(files: BaselineTexts, { mend = false } = {}): BaselineSet | undefined {
  const sidesOf = (text: string): string[] => (mend && conflictSides(text)) || [text];
  const byPath = new Map<string, CheckBaseline>();
  for (const [path, text] of [...files].filter(([name]) => isBaselineFile(name))) {
    const entries = sidesOf(text)
      .map((side) => parseBaseline(side, path))
      .reduce((ours, theirs) => intersect(ours, theirs));
    byPath.set(path, { check: subjectOf(text), entries });
  }
  const rules = files.get(RULES_FILE);
  if (rules !== undefined) return { rules: sidesOf(rules).flatMap((side) => parseRules(side, RULES_FILE)), byPath };
  if (byPath.size === 0) return undefined;
  throw missingRules();
}

export function entriesOf({ byPath }: Pick<BaselineSet, 'byPath'>): BaselineEntry[] {
  return [...byPath.values()].flatMap(({ entries }) => entries);
}

export function addEntries({ byPath }: BaselineSet, path: string, { check, entries }: CheckBaseline): void {
  if (entries.length > 0) byPath.set(path, { check, entries: [...(byPath.get(path)?.entries ?? []), ...entries] });
}

/** Writes a first baseline. The folder appears whole or not at all, since half of one would block a second try. */
export function createBaselineSet(workspace: Workspace, baseline: BaselineSet): string[] {
  const files = formatBaselineSet(baseline);
  const folder = workspace.absolute(BASELINE_FOLDER);
  // The draft stands beside its final place, because a rename cannot cross file systems.
  mkdirSync(dirname(folder), { recursive: true });
  const draft = join(mkdtempSync(`${folder}-draft-`), 'baseline');
  try {
    for (const [path, text] of files) writeAtomic(join(draft, posix.relative(BASELINE_FOLDER, path)), text);
    try {
      renameSync(draft, folder);
    } catch {
      throw new VerigraphError('The folder holds other files.', { file: BASELINE_FOLDER, advice: 'Remove it.' });
    }
  } finally {
    rmSync(dirname(draft), { recursive: true, force: true });
  }
  return [...files.keys()];
}

/** Writes the files that differ, and then removes those left empty, so that a kill between the two loses no entry. */
export function updateBaselineSet(workspace: Workspace, before: BaselineTexts, baseline: BaselineSet): string[] {
  const files = formatBaselineSet(baseline);
  // The lock keeps out only verigraph. An editor or git may have changed the files while the checks ran.
  if (!isDeepStrictEqual(readBaselineTexts(workspace), before)) {
    throw new VerigraphError('The baseline changed while the checks ran, so nothing was written.', {
      file: BASELINE_FOLDER,
      advice: 'Run the command again.',
    });
  }
  const changed = [...files].filter(([path, text]) => before.get(path) !== text);
  const emptied = [...before.keys()].filter((path) => !files.has(path));
  for (const [path, text] of changed) writeAtomic(workspace.absolute(path), text);
  for (const path of emptied) rmSync(workspace.absolute(path), { force: true });
  return [...changed.map(([path]) => path), ...emptied].sort();
}

function formatBaselineSet({ rules, byPath }: BaselineSet): BaselineTexts {
  const files = new Map([[RULES_FILE, formatRules(rules)]]);
  for (const [path, { check, entries }] of byPath) {
    if (entries.length > 0) files.set(path, formatBaseline(check, entries));
  }
  return files;
}
