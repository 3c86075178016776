import { basename } from 'node:path';
import { groupBy } from '../../../core/collections.ts';
import { VerigraphError } from '../../../core/error.ts';
import type { Finding } from '../../../core/finding.ts';
import type { Result } from '../../../core/result.ts';
import type { Behaviour } from './experiment.ts';
import type { CheckerResult, CheckerTask } from './try-checker.ts';
import type { CheckerStatus } from './status.ts';

/** What a card's check adds to its result for `probe run`. */
export interface CardDetails {
  details: Omit<CheckerDetail, 'round'>[];
  isUnconfined: boolean;
}

/** One checker on one card in one round. The names and the nulls are probe-runner's. */
export interface CheckerDetail {
  card: string;
  file: string;
  round: number;
  /** Its place in the card's `verify`, from 1. */
  entry: number;
  target: string;
  ref: string | null;
  cmd: string | null;
  verdict: string;
  /** The exit code that the verdict calls for, where it calls for one. */
  expected: number | '≠0' | null;
  actual_exit: number | null;
  result: CheckerStatus;
  behaviour: Behaviour | null;
  reason: string | null;
  skip_reason: string | null;
  crashed: boolean;
  inject_executed: boolean;
  /** Always 0: `inject` runs whole. */
  inject_skipped_lines: number;
  stdout_tail: string;
  stderr_tail: string;
  duration_ms: number;
  observed: string | null;
}

/** probe-runner's JSON. The counts are over all rounds. */
export interface CardRun extends Record<CheckerStatus, number> {
  cards: number;
  verify_total: number;
  skipped_reasons: Record<string, number>;
  repeat: number;
  stability: { stable: number; unstable: number; unstable_cards: { card: string; verdicts_per_round: string[] }[] };
  sandboxed: boolean;
  /** Every card decided something, and nothing went wrong. */
  passed: boolean;
  /** The reason for each result other than a match, once for all rounds. */
  findings: Finding[];
  details: CheckerDetail[];
}

const WORST_FIRST: CheckerStatus[] = ['run_error', 'void', 'mismatch', 'match', 'skipped'];

/** Takes the results of the cards' checks, round by round. */
export function summariseCardRun(rounds: readonly Result[][]): CardRun {
  const details = rounds.flatMap((results, index) =>
    results.flatMap((result) => detailsOf(result).details.map((detail) => ({ ...detail, round: index + 1 }))),
  );
  const results = rounds.flat();
  const count = (status: CheckerStatus): number => details.filter(({ result }) => result === status).length;
  const counts = {
    match: count('match'),
    mismatch: count('mismatch'),
    skipped: count('skipped'),
    run_error: count('run_error'),
    void: count('void'),
  };
  const skips = groupBy(
    details.flatMap(({ skip_reason }) => skip_reason ?? []),
    (reason) => reason,
  );
  const byCard = [...groupBy(details, ({ file }) => file).values()];
  const unstable = byCard.map(resultsByRound).filter(({ verdicts_per_round }) => new Set(verdicts_per_round).size > 1);
  return {
    cards: byCard.length,
    verify_total: details.length,
    ...counts,
    skipped_reasons: Object.fromEntries([...skips].map(([reason, skipped]) => [reason, skipped.length])),
    repeat: rounds.length,
    stability: { stable: byCard.length - unstable.length, unstable: unstable.length, unstable_cards: unstable },
    sandboxed: !results.some((result) => detailsOf(result).isUnconfined),
    passed: results.every(({ status }) => status === 'passed'),
    findings: distinctFindings(results),
    details,
  };
}

function resultsByRound(ofCard: CheckerDetail[]): CardRun['stability']['unstable_cards'][number] {
  const rounds = [...groupBy(ofCard, ({ round }) => round).values()];
  return {
    card: ofCard[0]?.card ?? '',
    verdicts_per_round: rounds.flatMap(
      (round) => WORST_FIRST.find((status) => round.some(({ result }) => result === status)) ?? [],
    ),
  };
}

/** A check that has no details broke down before it could try the card. */
function detailsOf({ details, findings: [cause] }: Result): CardDetails {
  if (details) return details as CardDetails;
  throw new VerigraphError(cause?.message ?? 'A card could not be run.', { file: cause?.file, advice: cause?.advice });
}

function distinctFindings(results: Result[]): Finding[] {
  const findings = results.flatMap((result) => result.findings).filter(({ rule }) => rule !== 'sandbox-fallback');
  return [
    ...new Map(findings.map((finding) => [[finding.file, finding.line, finding.message].join(), finding])).values(),
  ];
}

export function detailOf(
  { read, index }: CheckerTask,
  result: CheckerResult,
  durationMs: number,
): Omit<CheckerDetail, 'round'> {
  const { target = '', ref = null, cmd = null, verdict = '', observed = null } = read.card.verify[index] ?? {};
  const isRunnable = read.format === 'verigraph' && (verdict === 'sound' || verdict === 'flawed');
  const exit = isRunnable ? read.card.expect[verdict].exit : undefined;
  const reason = result.reason ?? null;
  return {
    card: read.card.id,
    file: basename(read.source.file),
    entry: index + 1,
    target,
    ref,
    cmd,
    verdict,
    expected: exit === 'nonzero' ? '≠0' : (exit ?? null),
    actual_exit: result.exitCode ?? null,
    result: result.status,
    behaviour: result.behaviour ?? null,
    reason,
    skip_reason: result.status === 'skipped' ? reason : null,
    crashed: result.crashed,
    inject_executed: result.injected,
    inject_skipped_lines: 0,
    stdout_tail: result.stdout,
    stderr_tail: result.stderr,
    duration_ms: durationMs,
    observed,
  };
}
