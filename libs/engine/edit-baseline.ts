import { COULD_NOT_RUN, VerigraphError } from '../core/error.ts';
import type { Finding, JudgedFinding } from '../core/finding.ts';
import { plural } from '../core/plural.ts';
import type { Result } from '../core/result.ts';
import { RULES_FILE, baselinePath } from '../ratchet/baseline-store.ts';
import { entryFor } from '../ratchet/judge.ts';
import {
  createLedger,
  entriesOf,
  ledgerFiles,
  parseLedger,
  updateLedger,
  type Ledger,
  type LedgerFiles,
  type Page,
} from '../ratchet/ledger.ts';
import { tighten } from '../ratchet/tighten.ts';
import { git } from '../repo/git/git.ts';
import { BASELINE_FOLDER } from '../repo/files/paths.ts';
import type { Workspace } from '../core/workspace.ts';
import { discover } from './discover.ts';
import type { BaselineReport } from './guard-baseline.ts';
import { KINDS, kindNamed } from './registry.ts';
import { prepareOutFolder } from '../repo/files/out-folder.ts';
import { runChecks, type RunChecksOptions } from './run-checks.ts';

export interface Scope extends Pick<RunChecksOptions, 'jobs' | 'signal' | 'onResult'> {
  kinds?: readonly string[];
}

export async function startBaseline(workspace: Workspace, scope: Scope): Promise<BaselineReport> {
  if (ledgerFiles(workspace).size > 0) {
    throw new VerigraphError('There is a baseline already.', {
      file: BASELINE_FOLDER,
      advice: 'Use `verigraph baseline tighten` to drop what is fixed, or `verigraph baseline accept` to add debt.',
    });
  }
  const results = await survey(workspace, scope, false);
  const failures = failuresToRun(results);
  if (failures.length > 0)
    return { summary: 'Nothing was recorded, since a check could not run.', findings: failures, changed: [] };
  const rules = KINDS.flatMap((kind) => kind.ratchetedRules);
  const ledger = { rules, pages: new Map(results.map(debtPage)) };
  prepareOutFolder(workspace.root);
  const changed = createLedger(workspace, ledger);
  const count = plural(entriesOf(ledger).length, 'finding');
  return {
    summary: `Recorded ${count} from ${plural(results.length, 'check')}. Commit ${BASELINE_FOLDER}.`,
    findings: [...beyondExcuse(results), ...ignoredWarning(workspace)],
    changed,
  };
}

export async function tightenBaseline(workspace: Workspace, scope: Scope): Promise<BaselineReport> {
  const { files, ledger } = openLedger(workspace, true);
  const results = await survey(workspace, scope, false);
  let dropped = 0;
  for (const kind of scope.kinds?.map(kindNamed) ?? KINDS) {
    const ofKind = results.filter((result) => result.kind === kind.name);
    const debts = new Map(ofKind.filter((result) => result.status !== 'could-not-run').map(debtPage));
    // A check that could not run has fixed nothing, and may be the heir of any orphaned file.
    const isJudged = (path: string): boolean =>
      debts.has(path) || (debts.size === ofKind.length && path.startsWith(`${BASELINE_FOLDER}/${kind.name}/`));
    const recorded = new Map([...ledger.pages].filter(([path]) => isJudged(path)));
    const tightened = tighten(recorded, debts);
    for (const path of recorded.keys()) ledger.pages.delete(path);
    for (const [path, page] of tightened.pages) ledger.pages.set(path, page);
    dropped += tightened.dropped.length;
  }
  const remaining = entriesOf(ledger).length;
  return {
    summary: `Dropped ${plural(dropped, 'entry', 'entries')}, and kept ${remaining}.`,
    findings: failuresToRun(results),
    changed: updateLedger(workspace, files, ledger),
  };
}

export async function acceptDebt(
  workspace: Workspace,
  reason: string,
  isChosen: (finding: Finding) => boolean,
  scope: Scope,
): Promise<BaselineReport> {
  const { files, ledger } = openLedger(workspace, false);
  const results = await survey(workspace, scope, true);
  const accepted = results.flatMap((result) => {
    const fresh = result.findings.filter((it) => it.ratchet === 'new' && isDebt(result, it) && isChosen(it));
    const path = pathOf(result);
    const added = fresh.map((finding) => ({ ...entryFor(finding), reason: reason.trim() }));
    ledger.pages.set(path, { check: result.check, entries: [...(ledger.pages.get(path)?.entries ?? []), ...added] });
    return fresh.map(({ rule, message, file, line }): Finding => ({ rule, level: 'info', message, file, line }));
  });
  return {
    summary: `Accepted ${plural(accepted.length, 'finding')}.`,
    findings: [...failuresToRun(results), ...beyondExcuse(results), ...accepted],
    changed: updateLedger(workspace, files, ledger),
  };
}

function openLedger(workspace: Workspace, mend: boolean): { files: LedgerFiles; ledger: Ledger } {
  const files = ledgerFiles(workspace);
  const ledger = parseLedger(files, { mend });
  if (ledger) return { files, ledger };
  throw new VerigraphError('There is no baseline.', { advice: 'Record one with `verigraph baseline init`.' });
}

/** Runs the checks that can have debt. A verdict has none of its own, and would write a report. */
async function survey(workspace: Workspace, { kinds, ...options }: Scope, ratchet: boolean): Promise<Result[]> {
  const { checks } = await discover(workspace, kinds);
  const wanted = checks.filter((check) => !check.isVerdict);
  return runChecks(workspace, wanted, { ...options, ratchet, store: false });
}

function pathOf({ check, kind }: Result): string {
  return baselinePath({ id: check, kind });
}

function isDebt({ kind }: Result, { rule, alwaysNew }: Finding): boolean {
  return !alwaysNew && kindNamed(kind).ratchetedRules.includes(rule);
}

function debtPage(result: Result): [string, Page] {
  const entries = result.findings.filter((finding) => isDebt(result, finding)).map(entryFor);
  return [pathOf(result), { check: result.check, entries }];
}

function failuresToRun(results: readonly Result[]): JudgedFinding[] {
  const blockers = new Set(results.map((result) => result.blockedBy));
  return results
    .filter(({ check, status }) => status === 'could-not-run' || blockers.has(check))
    .flatMap((result) => result.findings.filter(({ level }) => level === 'error'));
}

/** What still fails `verify`, as warnings: this command did its own job. */
function beyondExcuse(results: readonly Result[]): Finding[] {
  const listed = new Set(failuresToRun(results));
  return results.flatMap((result) =>
    result.findings
      .filter((it) => !listed.has(it))
      .filter((it) => (it.level === 'error' || it.alwaysNew) && it.rule !== COULD_NOT_RUN && !isDebt(result, it))
      .map((finding): Finding => ({
        ...finding,
        level: 'warn',
        message: `No baseline excuses this: ${finding.message}`,
      })),
  );
}

function ignoredWarning({ root }: Workspace): Finding[] {
  if (!git(root, ['check-ignore', '--quiet', RULES_FILE]).ok) return [];
  const message = 'git ignores the baseline, so it will not reach CI.';
  return [
    { rule: 'baseline-ignored', level: 'warn', message, file: RULES_FILE, advice: 'Ignore only .verigraph/out.' },
  ];
}
