import type { Run } from './result.ts';

export const EXIT = { passed: 0, findings: 1, couldNotRun: 2, interrupted: 130 } as const;

export type Verdict = 'passed' | 'failed' | 'could-not-run' | 'partial' | 'nothing-checked';

export function verdictOf({
  results,
  notRun,
  notAffected = [],
}: Pick<Run, 'results' | 'notRun' | 'notAffected'>): Verdict {
  // A check that was held back shares the fate of the one that held it back.
  const statuses = new Set(results.map((result) => (result.blockedBy ? 'failed' : result.status)));
  if (statuses.has('could-not-run')) return 'could-not-run';
  if (statuses.has('failed')) return 'failed';
  if (!statuses.has('passed') && notAffected.length === 0) return 'nothing-checked';
  return notRun.length > 0 ? 'partial' : 'passed';
}

export function exitCodeOf(run: Pick<Run, 'results' | 'notRun' | 'notAffected'>): number {
  const verdict = verdictOf(run);
  if (verdict === 'passed') return EXIT.passed;
  // A document whose fences need no run is in order, though it proves nothing.
  const hasDocuments = run.notRun.length === 0 && run.results.some(({ kind }) => kind === 'docex');
  if (verdict === 'nothing-checked' && hasDocuments) return EXIT.passed;
  return verdict === 'failed' ? EXIT.findings : EXIT.couldNotRun;
}
