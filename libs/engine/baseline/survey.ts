import { COULD_NOT_RUN } from '../../core/error.ts';
import type { Finding, JudgedFinding } from '../../core/finding.ts';
import type { Result } from '../../core/result.ts';
import type { Workspace } from '../../core/workspace.ts';
import type { CheckBaseline } from '../../ratchet/baseline-set.ts';
import { baselinePath } from '../../ratchet/baseline-store.ts';
import { entryFor } from '../../ratchet/judge.ts';
import { discover } from '../discover.ts';
import { kindNamed } from '../registry.ts';
import { runChecks, type RunChecksOptions } from '../run-checks.ts';

export interface Scope extends Pick<RunChecksOptions, 'jobs' | 'signal' | 'onResult'> {
  kinds?: readonly string[];
}

/** Runs the checks that can have debt, and stores nothing. A verdict has no debt of its own, and would write a report. */
export async function survey(
  workspace: Workspace,
  { kinds, ...options }: Scope,
  { ratchet }: { ratchet: boolean },
): Promise<Result[]> {
  const { checks } = await discover(workspace, kinds);
  const wanted = checks.filter((check) => !check.isVerdict && kindNamed(check.kind).ratchetedRules.length > 0);
  return runChecks(workspace, wanted, { ...options, ratchet, store: false });
}

export function baselinePathOf({ check, kind }: Result): string {
  return baselinePath({ id: check, kind });
}

export function isDebt({ kind }: Result, { rule, alwaysNew }: Finding): boolean {
  return !alwaysNew && kindNamed(kind).ratchetedRules.includes(rule);
}

/** What each check's baseline file would hold if all its debt were recorded, by path. */
export function debtByPath(results: readonly Result[]): Map<string, CheckBaseline> {
  return new Map(
    results.map((result) => {
      const entries = result.findings.filter((finding) => isDebt(result, finding)).map(entryFor);
      return [baselinePathOf(result), { check: result.check, entries }];
    }),
  );
}

/** The errors of the checks that could not run, and of those that held another back. */
export function failuresToRun(results: readonly Result[]): JudgedFinding[] {
  const blockers = new Set(results.map((result) => result.blockedBy));
  return results
    .filter(({ check, status }) => status === 'could-not-run' || blockers.has(check))
    .flatMap((result) => result.findings.filter(({ level }) => level === 'error'));
}

/** What will still fail `verify`. These are only warnings here, because the baseline command did its own job. */
export function inexcusable(results: readonly Result[]): Finding[] {
  const listed = new Set(failuresToRun(results));
  return results.flatMap((result) =>
    result.findings
      .filter((it) => !listed.has(it))
      .filter((it) => (it.level === 'error' || it.alwaysNew) && it.rule !== COULD_NOT_RUN && !isDebt(result, it))
      .map((it): Finding => ({ ...it, level: 'warn', message: `No baseline excuses this: ${it.message}` })),
  );
}
