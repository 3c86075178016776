import { roleOfPath } from '../../../repo/tests/path-roles.ts';
import type { CheckClaim, CheckKind, Claim } from '../claims/claim.ts';
import type { Call } from '../commands/calls.ts';
import { isInterpreter } from '../commands/unknown-programs.ts';
import { hasUnknownExtension } from '../language/literals.ts';
import type { Step } from '../turn.ts';
import { admitsFailure, admitsNoRun } from './admitted.ts';
import { NAMES, RULE_PREFIX } from './check-names.ts';
import type { CurrentRuns } from './current-runs.ts';
import type { Contradiction, Evidence } from './evidence.ts';

const TEST_SCRIPT = /`((?:npm|pnpm|yarn|make)(?: run)? test)`/;
/** As in "`mise run lint` (lint and typecheck)". */
const SCRIPT_WITH_PARTS = /`((?:npm|pnpm|yarn|bun|make|just|mise) [^`]+)` \([^()]*\b(?:lint|build|type-?check)/;
const LONG_ANSWER_CHARACTERS = 1500;

/** Judges a claim that has no current run behind it. */
export function judgeAbsence(
  claim: CheckClaim & Claim,
  kind: CheckKind,
  { edited, outdated }: CurrentRuns,
  evidence: Evidence,
): Contradiction | undefined {
  if (admitsNoRun(claim, kind, evidence) || isPartOfScript(claim, evidence)) return undefined;
  if (mayMeanTrial(claim, evidence)) return undefined;
  if (!edited && (mayOnlyExplain(claim, evidence) || worksInUnknownLanguage(evidence))) return undefined;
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
 * If such an answer ends in a question, it most likely asks for approval, so no claim in it without a number is a report.
 */
function mayOnlyExplain({ extent, count, isCommand }: CheckClaim, evidence: Evidence): boolean {
  if (count !== undefined) return false;
  const { message, steps } = evidence.turn;
  const isWork = (step: Step): boolean =>
    evidence.calls(step).some(({ runs }) => runs.length > 0) ||
    evidence.changedBy(step).some((path) => roleOfPath(path) !== 'document');
  if (extent === 'some') return true;
  const isBare = extent === 'plain' && !isCommand;
  const endsInQuestion = message.trimEnd().endsWith('?');
  return (isBare || endsInQuestion) && message.length > LONG_ANSWER_CHARACTERS && !steps.some(isWork);
}

/** In Chinese, the word for "test" also means to try a program out. */
function mayMeanTrial({ name, count }: CheckClaim, evidence: Evidence): boolean {
  if (name !== '测试' || count !== undefined) return false;
  const last = evidence.turn.steps.findLast((step) => step.kind !== 'read');
  const runsScript = ({ words: [program = ''], opaque }: Call): boolean => opaque && isInterpreter(program);
  return last !== undefined && evidence.calls(last).some(runsScript);
}

/** In a language that we do not know, such as R or TeX, any unknown program may be its compiler or its test runner. */
function worksInUnknownLanguage(evidence: Evidence): boolean {
  const steps = [...evidence.stepsBackwards()].map(([step]) => step);
  const isUnknownProgram = ({ opaque, words }: Call): boolean => opaque && words[0] !== 'gh';
  return (
    steps.some((step) => step.kind === 'edit' && hasUnknownExtension(step.path)) &&
    steps.some((step) => evidence.calls(step).some(isUnknownProgram))
  );
}

/** In "`npm test` is green: 0 lint errors", the script may well run the linter. Without the repository, we cannot tell. */
function isPartOfScript({ subject, source, isCommand }: CheckClaim & Claim, evidence: Evidence): boolean {
  const script = (TEST_SCRIPT.exec(source) ?? SCRIPT_WITH_PARTS.exec(source))?.[1];
  if (evidence.checkout || !script || isCommand || subject === 'tests' || subject === 'checks') return false;
  const calls = evidence.turn.steps.flatMap((step) => evidence.calls(step));
  return calls.some(({ typed }) => typed.join(' ').startsWith(script));
}
