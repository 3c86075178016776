import { basename } from 'node:path';
import { groupBy } from '../../../core/collections.ts';
import type { Finding } from '../../../core/finding.ts';
import type { Behaviour } from './experiment.ts';
import { specimenFinding } from './specimen-finding.ts';
import type { SpecimenResult, SpecimenStatus, SpecimenTask } from './specimen.ts';

/** One specimen in one round. */
export interface Attempt extends SpecimenTask {
  round: number;
  result: SpecimenResult;
  durationMs: number;
}

/** An attempt as JSON. The names and the nulls are probe-runner's. */
export interface SpecimenDetail {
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
  result: SpecimenStatus;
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

/** Specimens are counted over all rounds. */
export interface CardRun extends Record<SpecimenStatus, number> {
  cards: number;
  verify_total: number;
  skipped_reasons: Record<string, number>;
  repeat: number;
  stability: { stable: number; unstable: number; unstable_cards: { card: string; verdicts_per_round: string[] }[] };
  sandboxed: boolean;
  /** Something matched, and nothing went wrong. */
  passed: boolean;
  /** Why each specimen that did not match did not, once for all rounds. */
  findings: Finding[];
  details: SpecimenDetail[];
}

const WORST_FIRST: SpecimenStatus[] = ['run_error', 'void', 'mismatch', 'match', 'skipped'];

export function tally(attempts: Attempt[], repeat: number, sandboxed: boolean): CardRun {
  const details = attempts.map(detailOf);
  const count = (status: SpecimenStatus): number => details.filter(({ result }) => result === status).length;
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
    repeat,
    stability: { stable: byCard.length - unstable.length, unstable: unstable.length, unstable_cards: unstable },
    sandboxed,
    passed: counts.match > 0 && counts.match + counts.skipped === details.length,
    findings: distinctFindings(attempts),
    details,
  };
}

function resultsByRound(ofCard: SpecimenDetail[]): CardRun['stability']['unstable_cards'][number] {
  const rounds = [...groupBy(ofCard, ({ round }) => round).values()];
  return {
    card: ofCard[0]?.card ?? '',
    verdicts_per_round: rounds.flatMap(
      (round) => WORST_FIRST.find((status) => round.some(({ result }) => result === status)) ?? [],
    ),
  };
}

function distinctFindings(attempts: Attempt[]): Finding[] {
  const findings = attempts.flatMap(({ read: { card, source }, index, result }) => {
    const { target = '', verdict = '' } = card.verify[index] ?? {};
    return specimenFinding({ file: source.file, cardId: card.id, target, verdict }, result);
  });
  return [
    ...new Map(findings.map((finding) => [[finding.file, finding.line, finding.message].join(), finding])).values(),
  ];
}

function detailOf({ read, index, round, result, durationMs }: Attempt): SpecimenDetail {
  const { target = '', ref = null, cmd = null, verdict = '', observed = null } = read.card.verify[index] ?? {};
  const isRunnable = read.format === 'verigraph' && (verdict === 'sound' || verdict === 'flawed');
  const exit = isRunnable ? read.card.expect[verdict].exit : undefined;
  const reason = result.reason ?? null;
  return {
    card: read.card.id,
    file: basename(read.source.file),
    round,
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
