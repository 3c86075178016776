import type { Check } from '../core/check.ts';
import { VerigraphError } from '../core/error.ts';
import type { BaselineEntry } from '../core/result.ts';
import { BASELINE_FOLDER, checkFileName } from '../repo/files/paths.ts';
import type { Workspace } from '../core/workspace.ts';
import { parseBaseline, parseRules } from './baseline-file.ts';
import { NO_BASELINE, type Baseline } from './judge.ts';

export const RULES_FILE = `${BASELINE_FOLDER}/rules.txt`;

export function baselinePath({ id, kind }: Pick<Check, 'id' | 'kind'>): string {
  return `${BASELINE_FOLDER}/${kind}/${checkFileName(id.slice(kind.length + 1))}.txt`;
}

export function isBaselineFile(path: string): boolean {
  return path.startsWith(`${BASELINE_FOLDER}/`) && path.endsWith('.txt') && path !== RULES_FILE;
}

/** The baseline files on disk: of one kind, or of all. */
export function baselineFiles(workspace: Workspace, kind = ''): string[] {
  const folder = `${BASELINE_FOLDER}/${kind}`;
  return workspace.isFolder(folder) ? workspace.matchOnDisk([folder]).filter(isBaselineFile) : [];
}

/** Only rules in `ratchetable` take effect, so that editing the list cannot excuse, say, a failing example. */
export function readBaseline(workspace: Workspace, check: Check, ratchetable: readonly string[]): Baseline {
  const own = baselinePath(check);
  if (!workspace.has(RULES_FILE)) {
    if (!workspace.has(own)) return NO_BASELINE;
    throw missingRules();
  }
  const rules = parseRules(workspace.readText(RULES_FILE), RULES_FILE);
  const orphans = (check.inputs.files ?? []).filter((path) => isBaselineFile(path) && path !== own);
  return {
    rules: new Set(rules.filter((rule) => ratchetable.includes(rule))),
    entries: readEntries(workspace, own),
    orphaned: check.inherited ?? orphans.flatMap((path) => readEntries(workspace, path)),
  };
}

export function missingRules(): VerigraphError {
  return new VerigraphError('The baseline is damaged: its list of rules is missing.', {
    file: RULES_FILE,
    advice: 'Restore the file from git.',
  });
}

export function readEntries(workspace: Workspace, path: string): BaselineEntry[] {
  // A dangling link or a folder in the file's place is damage, so `isFile` would be the wrong question.
  return workspace.has(path) ? parseBaseline(workspace.readText(path), path) : [];
}
