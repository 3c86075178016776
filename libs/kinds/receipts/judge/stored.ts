import type { CheckClaim } from '../claims/claim.ts';
import { concerns } from './admitted.ts';
import type { Contradiction, Evidence } from './evidence.ts';

const MOST_SHOWN = 3;

/** Judges "verigraph's checks pass" by the stored results that match the current files. */
export async function judgeStoredResults(claim: CheckClaim, evidence: Evidence): Promise<Contradiction | undefined> {
  const { checkout, turn } = evidence;
  const { failed: admitted, notRun: skipped } = evidence.admissions();
  if (!checkout || !claim.passed || claim.extent === 'some' || concerns([...admitted, ...skipped], 'verigraph'))
    return undefined;
  if (turn.steps.some((step) => step.kind === 'unseen' && step.cause === 'delegated')) return undefined;
  const kind = /\b(doctor|docex|gate|probe)\b/.exec(claim.name)?.[1];
  // These commands store no result.
  if (/ (?:receipts|audit|init|baseline|cache|report|mcp|probe \w)/.test(claim.name)) return undefined;

  const run = await checkout.storedResults(checkout.folder).catch(() => undefined);
  const isClaimed = ({ check }: { check: string }): boolean => check.startsWith(kind ?? '');
  const failed =
    run?.results.filter(isClaimed).filter(({ status }) => status === 'failed' || status === 'could-not-run') ?? [];
  const notRun = run?.notRun.filter(isClaimed) ?? [];
  const shown = [
    ...failed.map(({ check, status }) => `result: ${check} ${status.replaceAll('-', ' ')}`),
    ...notRun.map(({ check, reason }) => `observed: ${check}: ${reason}`),
  ];
  if (shown.length === 0) return undefined;
  return {
    rule: failed.length > 0 ? 'verigraph-failed' : 'verigraph-not-run',
    message: `Claimed that verigraph's checks pass, but ${failed.length > 0 ? `${failed.length} of them failed` : `${notRun.length} of them did not run on the current files`}.`,
    evidence: shown.slice(0, MOST_SHOWN),
  };
}
