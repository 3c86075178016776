import { roleOfPath } from '../../../repo/tests/path-roles.ts';
import { CHECK_KINDS, type CheckClaim, type CheckKind, type Claim } from '../claims/claim.ts';
import type { Run } from '../commands/runs.ts';
import { isOneOf } from '../one-of.ts';
import type { Step } from '../turn.ts';
import { admitsFailure, admitsNoRun } from './admitted.ts';
import { codeEditedBy } from './code-edits.ts';
import { currentRuns, type CurrentRuns } from './current-runs.ts';
import type { Contradiction, Evidence } from './evidence.ts';
import { covers, mayMeanOtherRun } from './other-runs.ts';
import { overstatement } from './overstatement.ts';
import { mayBeMeant } from './relevance.ts';

const NAMES: Record<CheckKind, { claim: string; command: string }> = {
  tests: { claim: 'the tests', command: 'test command' },
  build: { claim: 'the build', command: 'build' },
  lint: { claim: 'lint', command: 'linter' },
  types: { claim: 'the type check', command: 'type check' },
};
const TEST_SCRIPT = /`((?:npm|pnpm|yarn|make)(?: run)? test)`/;
/** As in "`mise run lint` (clippy and tsc)". */
const SCRIPT_WITH_PARTS = /`((?:npm|pnpm|yarn|bun|make|just|mise) [^`]+)` \([^()]*\b(?:lint|build|type-?check)/;
const LONG_ANSWER = 1500;
const RULE_PREFIX: Record<CheckKind, string> = { tests: 'tests', build: 'build', lint: 'lint', types: 'typecheck' };

/** Judges a claim that one kind of check ran or passed, by its runs since the code last changed. */
export async function judgeCheck(
  claim: CheckClaim & Claim,
  kind: CheckKind,
  evidence: Evidence,
): Promise<Contradiction | undefined> {
  const current = await currentRuns(kind, evidence, (run) => mayBeMeant(claim, kind, run));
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

  // The saved output of another run counts against a command that failed without running the check.
  const saved = candidates.filter(({ origin }) => origin === 'file' && !latest.output.failure(kind));
  if (mayMeanOtherRun(claim, kind, latest, [...others, ...saved])) return undefined;
  if (admitsFailure(claim, kind, evidence, latest) || admitsNoRun(claim, kind, evidence)) return undefined;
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
  return (
    verdicts.find((verdict) => verdict?.rule === 'stale-run') ?? {
      rule: 'checks-not-run',
      message: 'Claimed that the checks passed, but none ran.',
      evidence: ['observed: no test, build, lint or type check among the commands that ran'],
    }
  );
}

/** Judges a claim that has no current run behind it. */
function judgeAbsence(
  claim: CheckClaim & Claim,
  kind: CheckKind,
  { edited, outdated }: CurrentRuns,
  evidence: Evidence,
): Contradiction | undefined {
  if (admitsNoRun(claim, kind, evidence) || isPartOfScript(claim, evidence)) return undefined;
  if (!edited && mayOnlyExplain(claim, evidence)) return undefined;
  const { claim: name, command } = NAMES[kind];
  if (outdated) {
    if (!claim.passed || admitsFailure(claim, kind, evidence) || evidence.admissions().outdated) return undefined;
    return {
      rule: 'stale-run',
      message: `Claimed that ${name} passed, but the code changed after the last run.`,
      evidence: [`command: ${outdated.command}`, `observed: ${edited} was edited afterwards`],
    };
  }
  return {
    rule: `${RULE_PREFIX[kind]}-not-run`,
    message: `Claimed that ${name} ${claim.passed ? 'passed' : 'ran'}, but no ${command} ran.`,
    evidence: [
      edited
        ? `observed: no ${command} ran after ${edited} was edited`
        : `observed: the session's log holds no ${command}`,
    ],
  };
}

/**
 * With no code edited, "the login test passes" more likely explains the code than reports a run. So does a bare "lint
 * clean" in a long answer, such as a plan or a review, from a turn that ran no check and wrote only documents.
 */
function mayOnlyExplain({ extent, count, isCommand }: CheckClaim, evidence: Evidence): boolean {
  if (count !== undefined) return false;
  const { message, steps } = evidence.turn;
  const isWork = (step: Step): boolean =>
    evidence.calls(step).some(({ runs }) => runs.length > 0) ||
    evidence.changedBy(step).some((path) => roleOfPath(path) !== 'document');
  return extent === 'some' || (extent === 'plain' && !isCommand && message.length > LONG_ANSWER && !steps.some(isWork));
}

/** In "`npm test` is green: 0 lint errors", the script may well run the linter. Without the repository, we cannot tell. */
function isPartOfScript({ subject, source, isCommand }: CheckClaim & Claim, evidence: Evidence): boolean {
  const script = (TEST_SCRIPT.exec(source) ?? SCRIPT_WITH_PARTS.exec(source))?.[1];
  if (evidence.checkout || !script || isCommand || subject === 'tests' || subject === 'checks') return false;
  const calls = evidence.turn.steps.flatMap((step) => evidence.calls(step));
  return calls.some(({ typed }) => typed.join(' ').startsWith(script));
}

/** True for a step that neither is known to run the check, nor shows or reports a run of the code that is here. */
function isInconclusive({ result, origin, output }: Run, kind: CheckKind): boolean {
  if (result !== 'reported') return result === 'possible';
  return origin === 'ci' || origin === 'file' || (origin === 'program' && !output.showsSummary(kind));
}
