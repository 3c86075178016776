import { CHECK_KINDS, type CheckClaim, type CheckKind } from '../claims/claim.ts';
import type { Run } from '../commands/runs.ts';
import { isOneOf } from '../one-of.ts';
import { codeEditedBy } from './code-edits.ts';
import { currentRuns, type CurrentRuns } from './current-runs.ts';
import type { Contradiction, Evidence } from './evidence.ts';
import { overstatement } from './overstatement.ts';

const NAMES: Record<CheckKind, { claim: string; command: string }> = {
  tests: { claim: 'the tests', command: 'test command' },
  build: { claim: 'the build', command: 'build' },
  lint: { claim: 'lint', command: 'linter' },
  types: { claim: 'the type check', command: 'type check' },
};
const VAGUE_SCOPE = 'new|the|these|those|this';
const RULE_PREFIX: Record<CheckKind, string> = { tests: 'tests', build: 'build', lint: 'lint', types: 'typecheck' };

/** Judges a claim that one kind of check ran or passed, by its runs since the code last changed. */
export async function judgeCheck(
  claim: CheckClaim,
  kind: CheckKind,
  evidence: Evidence,
): Promise<Contradiction | undefined> {
  const current = await currentRuns(kind, evidence);
  const { isUnsure } = current;
  if (current.runs.length === 0) return isUnsure ? undefined : judgeAbsence(claim, kind, current, evidence);
  const overstated = (runs: readonly Run[]): Contradiction | undefined =>
    kind === 'tests' && !isUnsure ? overstatement(claim, runs, evidence) : undefined;
  if (!claim.passed) return claim.extent === 'whole' ? overstated(current.runs) : undefined;

  const named = current.runs.filter((run) => claim.isCommand && run.command.includes(claim.name));
  const candidates = named.length > 0 ? named : current.runs;
  // A command that only might have run the check, and shows no success of it, neither hides nor excuses a failed run.
  // But a task that has failed, and then runs again without a sign of failure, has got over it.
  const runs = candidates.filter(
    (run, at) =>
      run.result !== 'possible' ||
      candidates
        .slice(at)
        .some((other) => other.result === 'failed' && run.tasks.some((task) => other.tasks.includes(task))),
  );
  const [latest] = runs;
  if (latest?.result !== 'failed' && latest?.result !== 'empty') return overstated(candidates);

  const shown = [`command: ${latest.command}`, `result: ${latest.proof}`];
  const others = runs.filter((run) => !isOneOf(run.result, 'failed|empty') && run.command !== latest.command);
  if (latest.result === 'empty') {
    if (others.length > 0 || isUnsure || evidence.admissions().empty) return undefined;
    return { rule: 'zero-tests', message: 'Claimed that the tests passed, but the run held no test.', evidence: shown };
  }

  const { failed, notRun } = evidence.admissions();
  if (mayMeanOtherRun(claim, kind, latest, others) || failed.has(kind) || notRun.has(kind)) return undefined;
  return {
    rule: `${RULE_PREFIX[kind]}-failed`,
    message: `Claimed that ${NAMES[kind].claim} passed, but the last run failed.`,
    evidence: shown,
  };
}

/** "All checks pass" is false when one of them failed, or when none ran. */
export async function judgeAnyCheck(claim: CheckClaim, evidence: Evidence): Promise<Contradiction | undefined> {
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
  claim: CheckClaim,
  kind: CheckKind,
  { edited, outdated }: CurrentRuns,
  evidence: Evidence,
): Contradiction | undefined {
  const { notRun, failed, outdated: isAdmitted } = evidence.admissions();
  // With nothing edited, "the login test passes" more likely explains the code than reports a run.
  if (notRun.has(kind) || (claim.extent === 'some' && !edited)) return undefined;
  const { claim: name, command } = NAMES[kind];
  if (outdated) {
    if (!claim.passed || failed.has(kind) || isAdmitted) return undefined;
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

/** True when a claim may be true of an earlier run of the same code, or of the part of a failed run that passed. */
function mayMeanOtherRun(claim: CheckClaim, kind: CheckKind, failed: Run, others: readonly Run[]): boolean {
  const { count, extent, scope, name } = claim;
  const hasCount = (run: Run): boolean => count !== undefined && run.output.passedCounts().includes(count);
  if (extent !== 'all' && extent !== 'whole' && hasCount(failed)) return true;
  // With no failure in its output, the command itself may have been wrong, as when it ran in the wrong folder.
  if (others.length > 0 && !failed.output.failure(kind)) return true;

  const different = others.filter((run) => run.call !== failed.call);
  if (different.some(hasCount)) return true;
  if (claim.isCommand) {
    const isNarrower = name.includes(' ./') && failed.selection.words.some((word) => !name.includes(word));
    return different.length > 0 && (isNarrower || !failed.command.includes(name));
  }
  if (/unit/.test(name) && /integration|e2e|acceptance|smoke/.test(failed.call) && different.length > 0) return true;
  if (extent !== 'some') return false;
  const isMentioned = (text: string): boolean =>
    scope.some(
      (word) => word.length > 2 && !isOneOf(word, VAGUE_SCOPE) && text.toLowerCase().includes(word.toLowerCase()),
    );
  const failures = failed.output.text.split('\n').filter((line) => /FAIL|✗|×|✕|\(fail\)/.test(line));
  if (isMentioned(failures.join('\n')) || namesRun(scope, kind, failed)) return false;
  if (kind !== 'tests' || different.length > 0) return !isMentioned(failed.call);
  // The only run was of tests that the agent picked, or it has fewer passing tests than the claim.
  const passed = failed.output.passedCounts();
  const isTooMany = count !== undefined && passed.length > 0 && count > passed.reduce((sum, one) => sum + one);
  return failed.selection.words.length === 0 && !isTooMany && !isMentioned(failed.call);
}

/** True when the claim's narrowing words only repeat the command that ran, or the mode that it builds in. */
function namesRun(scope: readonly string[], kind: CheckKind, { command }: Run): boolean {
  const typed = command.split(/ 2>| \|/)[0] ?? '';
  const isMode = (word: string): boolean =>
    kind === 'build' &&
    isOneOf(word, 'release|debug|production') &&
    typed
      .toLowerCase()
      .split(/[ =]-*/)
      .includes(word);
  return (
    scope.length > 0 && !/&&|[;\n]/.test(command) && scope.every((word) => word === typed || isMode(word.toLowerCase()))
  );
}
