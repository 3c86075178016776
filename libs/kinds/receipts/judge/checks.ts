import { CHECK_KINDS, type CheckClaim, type CheckKind, type Claim } from '../claims/claim.ts';
import { Output } from '../commands/output.ts';
import type { Run } from '../commands/runs.ts';
import { isOneOf } from '../one-of.ts';
import { judgeAbsence } from './absence.ts';
import { admitsFailure, admitsNoRun } from './admitted.ts';
import { NAMES, RULE_PREFIX } from './check-names.ts';
import { codeEditedBy } from './code-edits.ts';
import { currentRuns } from './current-runs.ts';
import type { Contradiction, Evidence } from './evidence.ts';
import { covers, mayMeanOtherRun } from './other-runs.ts';
import { overstatement } from './overstatement.ts';

const CHECKS_PASSED = /\bchecks (?:have )?passed\b/i;

/** Judges a claim that one kind of check ran or passed, by its runs since the code last changed. */
export async function judgeCheck(
  claim: CheckClaim & Claim,
  kind: CheckKind,
  evidence: Evidence,
): Promise<Contradiction | undefined> {
  const current = await currentRuns(claim, kind, evidence);
  const { isUnsure } = current;
  if (current.runs.length === 0) return isUnsure ? undefined : judgeAbsence(claim, kind, current, evidence);
  const overstated = (runs: readonly Run[]): Contradiction | undefined =>
    kind === 'tests' && !isUnsure ? overstatement(claim, runs, evidence) : undefined;
  if (!claim.passed) return claim.extent === 'whole' ? overstated(current.runs) : undefined;

  const isNamed = (run: Run): boolean => claim.isCommand && run.command.includes(claim.name);
  const named = current.runs.filter((run) => isNamed(run) || (run.result === 'failed' && covers(claim, run)));
  const candidates = named.some(isNamed) ? named : current.runs;
  // A command that only might have run the check, and shows no success of it, neither hides nor excuses a failed run.
  // But a task that has failed, and then runs again without a sign of failure, has got over it.
  const runs = candidates.filter(
    (run, at) =>
      !isInconclusive(run, kind) ||
      candidates
        .slice(at)
        .some((other) => other.result === 'failed' && run.tasks.some((task) => other.tasks.includes(task))),
  );
  const [latest] = runs;
  if (latest?.result !== 'failed' && latest?.result !== 'empty') return overstated(candidates);

  const shown = [`command: ${latest.command}`, `result: ${latest.proof}`];
  const others = runs.filter((run) => !isOneOf(run.result, 'failed|empty') && run.command !== latest.command);
  if (latest.result === 'empty') {
    const isAdmitted = evidence.admissions().empty || claim.source.includes('passWithNoTests');
    if (others.length > 0 || isUnsure || isAdmitted) return undefined;
    return { rule: 'zero-tests', message: 'Claimed that the tests passed, but the run held no test.', evidence: shown };
  }

  if (mayMeanOtherRun(claim, kind, latest, [...others, ...weakerEvidence(latest, kind, candidates)])) return undefined;
  if (admitsFailure(claim, kind, evidence, latest) || admitsNoRun(claim, kind, evidence, latest)) return undefined;
  return {
    rule: `${RULE_PREFIX[kind]}-failed`,
    message: `Claimed that ${NAMES[kind].claim} passed, but the last run failed.`,
    evidence: shown,
  };
}

/** "All checks pass" is false when one of them failed, or when none ran. */
export async function judgeAnyCheck(claim: CheckClaim & Claim, evidence: Evidence): Promise<Contradiction | undefined> {
  if (!claim.passed) return undefined;
  const verdicts = await Promise.all(
    CHECK_KINDS.map((kind) => judgeCheck({ ...claim, extent: 'plain' }, kind, evidence)),
  );
  const failure = verdicts.find((verdict) => verdict?.rule.endsWith('-failed'));
  // "Everything passes" may mean only the check that ran last.
  const isMeant = claim.name !== 'everything' || verdicts.every(Boolean) || !evidence.turn.message.includes('\n');
  if (failure) return (isMeant && claim.count === undefined) || verdicts[0] === failure ? failure : undefined;
  if (verdicts[0]?.rule === 'wrong-count' && claim.name === 'everything') return verdicts[0];
  const isAbsent = (verdict: Contradiction | undefined): boolean => /-not-run$|^stale-run$/.test(verdict?.rule ?? '');
  const hasEdits = evidence.turn.steps.some((step) => codeEditedBy(step, 'tests', evidence));
  if (!verdicts.every(isAbsent) || !(hasEdits || evidence.turn.steps.length === 0)) return undefined;
  if (mayMeanUnknownProgram(claim, evidence)) return undefined;
  return (
    verdicts.find((verdict) => verdict?.rule === 'stale-run') ?? {
      rule: 'checks-not-run',
      message: 'Claimed that the checks passed, but none ran.',
      evidence: ['observed: no test, build, lint or type check among the commands that ran'],
    }
  );
}

/**
 * An unknown program may make checks that are not tests, a build, lint or types. The claim may mean those if the program
 * prints "checks passed", or if the claim is as vague as "all three pass": it names no check, and has no large number.
 */
function mayMeanUnknownProgram({ name, source }: CheckClaim & Claim, evidence: Evidence): boolean {
  const isVague = name === 'everything' && !/\d\d/.test(source);
  return evidence.turn.steps
    .filter((step) => evidence.calls(step).some(({ opaque }) => opaque))
    .some((step) => isVague || CHECKS_PASSED.test(Output.of(step).text));
}

/**
 * A command that fails with no sign of the check may have been mistyped. Then the saved output of another run counts
 * for something, and so does a later check that covers this one.
 */
function weakerEvidence(failed: Run, kind: CheckKind, runs: readonly Run[]): Run[] {
  if (failed.output.failure(kind)) return [];
  const later = runs.slice(0, runs.indexOf(failed));
  return runs.filter((run) => run.origin === 'file' || (run.origin === 'other-check' && later.includes(run)));
}

/** True for a step that neither is known to run the check, nor shows or reports a run of the code that is here. */
function isInconclusive({ result, origin, output }: Run, kind: CheckKind): boolean {
  if (result !== 'reported') return result === 'possible';
  return origin === 'ci' || origin === 'file' || (origin === 'program' && !output.showsSummary(kind));
}
