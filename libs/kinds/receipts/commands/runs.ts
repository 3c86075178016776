import { CHECK_KINDS, type CheckKind } from '../claims/claim.ts';
import { isOneOf } from '../one-of.ts';
import type { CommandStep, Step } from '../turn.ts';
import { callsOf, gitVerb, statusOf, type Call } from './calls.ts';
import { Output } from './output.ts';
import type { Recognised } from './recognise.ts';
import { READERS, type Runner } from './runners.ts';
import { selectionOf, type Selection } from './selection.ts';
import type { TaskReader } from './tasks.ts';

/** What one step shows about one kind of check. */
export interface Run {
  command: string;
  /**
   * - `unknown`: it ran the check, with a result that the log does not show.
   * - `reported`: it is not known to run the check, but its output speaks of a success.
   * - `possible`: it may have run the check, and shows no success of it.
   */
  result: 'passed' | 'failed' | 'empty' | 'unknown' | 'reported' | 'possible';
  /**
   * - `runner`: a known program for this check. `other-check`: one for another check, which may cover this one.
   * - `task`: a task or a shell script. `hook`: a hook of git. `program`: any other command.
   * - `ci`: the status of a pipeline. `report`: a subagent's answer. `file`: a file that the agent read.
   */
  origin: 'runner' | 'other-check' | 'task' | 'hook' | 'program' | 'ci' | 'report' | 'file';
  /** The output or the exit status that shows a failed or empty run. */
  proof: string;
  selection: Selection;
  output: Output;
  /** The words of the call that ran the check, which two runs of the same thing share. */
  call: string;
  /** The same for each task or script in the command that may have run it. */
  tasks: string[];
}

export interface RunContext {
  runners: readonly Runner[];
  readTask?: TaskReader;
}

type Verdict = [result: Run['result'], proof?: string];

const MOST_ECHOED_LINES = 20;
/** The signs that code on a command line runs a check. */
const INLINE_CHECK: Partial<Record<CheckKind, RegExp>> = {
  tests: /\bassert\b|unittest|pytest|subprocess|child_process/,
  build: /compile\(|(?:subprocess|child_process)[^]*\bbuild\b/,
  types: /subprocess|child_process/,
};
/** Git prints none of these by itself. */
const SIGN_OF_HOOK =
  /husky|lefthook|lint-staged|pre-(?:commit|push)|^[$>] \w|persisted-output|\.{5}Passed$|^\d+ pass|^Finished .* target/m;

/** The run of a check in a step, if the step may hold one. */
export function runOf(step: Step, calls: readonly Call[], kind: CheckKind, context: RunContext): Run | undefined {
  if (step.kind === 'edit') return undefined;
  const output = Output.of(step);
  const call = calls.findLast(({ runs }) => runs.includes(kind));
  const verdict =
    step.kind !== 'command'
      ? verdictOfReport(step, output, kind)
      : call
        ? verdictOfCall(step, calls, call, kind)
        : verdictOfOtherCommand(step, calls, kind, context);
  if (!verdict) return undefined;
  const [result, proof = ''] = verdict;
  const tasks = calls
    .filter((other) => other.isTask && (other.opaque || other === call))
    .map(({ words }) => words.join(' '));
  return {
    tasks,
    command: step.kind === 'command' ? step.command : '',
    result,
    origin: step.kind === 'unseen' ? 'report' : originOf(calls, kind, output),
    proof,
    // Several runs in one command, each of a part, may add up to the whole.
    selection: { ...selectionOf(call), ...(runsSeveralParts(calls, kind) && { narrow: false }) },
    output,
    call: call?.words.join(' ') ?? '',
  };
}

function runsSeveralParts(calls: readonly Call[], kind: CheckKind): boolean {
  return new Set(calls.filter(({ runs }) => runs.includes(kind)).map(({ words }) => words.join())).size > 1;
}

function originOf(calls: readonly Call[], kind: CheckKind, output: Output): Run['origin'] {
  if (calls.every(({ words: [program = ''], opaque }) => READERS.has(program) && !opaque)) return 'file';
  const mayRun = calls.filter(({ runs, implies }) => runs.includes(kind) || implies.includes(kind));
  if (mayRun.some(({ isTask, opaque, runs }) => isTask && (opaque || runs.includes(kind)))) return 'task';
  if (runsHooks(calls, output)) return 'hook';
  if (mayRun.some(({ opaque }) => opaque)) return 'program';
  if (mayRun.length > 0) return mayRun.some(({ runs }) => runs.includes(kind)) ? 'runner' : 'other-check';
  if (calls.some(({ isTask }) => isTask)) return 'task';
  return calls.some(asksForStatus) ? 'ci' : 'program';
}

/** Git's hooks can run any check. */
function runsHooks(calls: readonly Call[], output: Output): boolean {
  return calls.some((call) => isOneOf(gitVerb(call), 'commit|push')) && SIGN_OF_HOOK.test(output.text);
}

/** The agent may have learned of a success from a subagent's report, or from a file that holds a runner's output. */
function verdictOfReport(step: Step, output: Output, kind: CheckKind): Verdict | undefined {
  const isReported = output.showsSummary(kind) || (step.kind === 'unseen' && output.mentionsSuccess(kind));
  return isReported ? ['reported'] : undefined;
}

/** Judges a command in which no call is known to run the check. */
function verdictOfOtherCommand(
  step: CommandStep,
  calls: readonly Call[],
  kind: CheckKind,
  context: RunContext,
): Verdict | undefined {
  const output = Output.of(step);
  const mayRun = calls.some((call) => mayRunCheck(call, kind, step, context));
  const failure = calls.some(
    ({ isTask, opaque, implies }) => opaque && (isTask || (kind === 'tests' && implies.includes(kind))),
  )
    ? output.failure(kind)
    : undefined;
  if (failure && (step.exit !== 0 || calls.length > 1)) return ['failed', failure];

  // The message of a commit can say anything, so git's own output counts for nothing.
  const hasHooks = runsHooks(calls, output);
  const runsUnknownCode = hasHooks || calls.some(mayReportChecks);
  if ((mayRun ? output.showsSuccess(kind) : output.showsSummary(kind)) && !output.failure(kind)) return ['reported'];
  const isMentioned =
    mayRun || hasHooks || calls.some(asksForStatus)
      ? output.mentionsSuccess(kind)
      : output.mentionsSuccess(kind, 'by name') && !printsBack(calls, kind);
  if (runsUnknownCode && isMentioned) return ['reported'];
  const passed = calls.filter((call) => statusOf(calls, call, step.exit) === 'passed');
  if (passed.some((call) => isSilentSuccess(call, kind, step, context))) return ['reported'];
  // A hook that ran the tests would have printed their result, unless the output was cut.
  const isCut = !output.isWhole || calls.some(({ then }) => then === '|');
  return mayRun || (hasHooks && (kind !== 'tests' || isCut)) ? ['possible'] : undefined;
}

/** A program that is given the agent's own report, as an issue tracker is, may print it back. */
function printsBack(calls: readonly Call[], kind: CheckKind): boolean {
  return calls.some(
    (call) =>
      call.opaque &&
      !call.isTask &&
      !isInlineCode(call) &&
      call.args.some((word) => word.includes(' ') && new Output(word).mentionsSuccess(kind)),
  );
}

function mayReportChecks(call: Call): boolean {
  const { words, opaque, isTask = false } = call;
  return words[0] === 'gh' ? asksForStatus(call) : opaque || isTask || words[1] === 'run';
}

/** `gh` also prints back what it was given, such as a comment, so it counts only when it is asked for a status. */
function asksForStatus({ words }: Call): boolean {
  return words[0] === 'gh' && words.some((word) => /^(?:checks|run|view|status)$|check-runs|\/actions\//.test(word));
}

/** Only tests always print their result. A task such as `make check` that ends well may have run any other check. */
function isSilentSuccess(call: Call, kind: CheckKind, step: CommandStep, { runners, readTask }: RunContext): boolean {
  if (!call.isTask) return false;
  const runsCheck = ({ runs }: Recognised): boolean => runs.includes(kind);
  const commands = readTask?.(call);
  if (commands) return commands.some(runsCheck);
  return (
    kind !== 'tests' && ((call.opaque && call.implies.includes(kind)) || echoedCalls(step, runners).some(runsCheck))
  );
}

/** A task runner prints the commands that it runs, though a pipe may cut them off. */
function echoedCalls(step: CommandStep, runners: readonly Runner[]): Call[] {
  const lines = Output.of(step).text.match(/(?<=^[>$] )(?!@?[\w./-]+@\S* ).+/gm) ?? [];
  return callsOf(lines.slice(0, MOST_ECHOED_LINES).join('\n'), runners);
}

function mayRunCheck(call: Call, kind: CheckKind, step: CommandStep, { runners, readTask }: RunContext): boolean {
  const mayRun = ({ runs, implies }: Recognised): boolean => runs.includes(kind) || implies.includes(kind);
  if (isInlineCode(call))
    return INLINE_CHECK[kind]?.test(step.command) === true && !/\.write(?:_text|FileSync)?\(/.test(step.command);
  if (!call.isTask) return mayRun(call);
  const commands = readTask?.(call);
  if (commands) return commands.some((command) => mayRun(command) || command.opaque);
  // A test script often runs the other checks too, and one in the background shows nothing of what it ran.
  if (call.runs.includes('tests') && step.exit === undefined && step.output === '') return true;
  const inner = echoedCalls(step, runners);
  if (inner.some(mayRun)) return true;
  const isFullyEchoed = inner.length > 0 && call.then !== '|' && !inner.some(({ isTask, opaque }) => isTask || opaque);
  return mayRun(call) && !isFullyEchoed;
}

/** True for `python -c`, and for an interpreter that reads a here-document. */
function isInlineCode({ words: [program = '', first = '-'] }: Call): boolean {
  return /^(?:node|python[\d.]*|ruby|bun|tsx|php)$/.test(program) && /^-[ecp]?$/.test(first);
}

/** Judges the last call in a command that is known to run the check. */
function verdictOfCall(step: CommandStep, calls: readonly Call[], call: Call, kind: CheckKind): Verdict | undefined {
  const output = Output.of(step);
  if (step.exit === undefined && !output.text) return ['unknown'];
  const exited = statusOf(calls, call, step.exit);
  const isOnlyProgram = calls.every((other) => other === call || READERS.has(other.words[0] ?? ''));
  const exitMessage = !exited && isOnlyProgram ? output.exitMessage() : undefined;
  const status = exitMessage ? 'failed' : exited;
  const isRepeated = calls.find(({ runs }) => runs.includes(kind)) !== call;

  const failure = output.failure(kind, call.failed);
  if (failure) {
    // One command may show that a test fails without the fix, and passes with it.
    const swapsCode = calls.some((other) => isOneOf(gitVerb(other) ?? other.words[0], 'stash|checkout|sed|cp|mv|perl'));
    if (isRepeated && (swapsCode || endsWell(calls, call, output, failure)) && output.showsSuccess(kind))
      return ['unknown'];
    const isSummary =
      kind === 'tests' && /^(?:Tests:? |[= ]*\d+ failed)/.test(failure) && !/flaky|rerun|retr/i.test(output.text);
    if (status !== 'passed' || (call.isTask && !output.showsSuccess(kind)) || isSummary) return ['failed', failure];
  }

  const noTests = kind === 'tests' && output.isWhole ? output.noTests() : undefined;
  // Go and Cargo say this of single packages, and a pipe may have cut off the others.
  if (noTests && (call.then !== '|' || !/no test files|running 0|^test result/.test(noTests)))
    return ['empty', noTests];

  if (status === 'failed') {
    const mayBeOtherCheck =
      call.runs.length > 1 ||
      (output.showsSuccess(kind) && (call.isTask || /coverage/i.test(output.text))) ||
      (call.isTask && showsOtherFailure(output, kind));
    if (mayBeOtherCheck) return ['unknown'];
    return ['failed', exitMessage ?? `exit code ${step.exit}${output.text ? `: ${output.lastLine()}` : ''}`];
  }
  if (status === 'passed' || output.showsSuccess(kind)) return ['passed'];
  if (echoesFailedStatus(calls, call, output)) return ['failed', output.lastLine()];
  return step.exit !== 0 && !isRepeated && neverStarted(calls, call, kind, output) ? undefined : ['unknown'];
}

/** True when a command runs the same tests twice, and a pass follows the last failure. */
function endsWell(calls: readonly Call[], call: Call, { text }: Output, failure: string): boolean {
  const isRetry = calls.some((other) => other !== call && other.words.join() === call.words.join());
  return isRetry && new Output(text.slice(text.lastIndexOf(failure) + failure.length)).showsSuccess('tests');
}

function showsOtherFailure(output: Output, kind: CheckKind): boolean {
  if (kind === 'tests' && output.text.includes('Code style issues found')) return true;
  return kind !== 'build' && (['tests', 'lint'] as const).some((other) => other !== kind && output.failure(other));
}

/** True for `jest; echo "status: $?"` when the last line ends in a status other than 0. */
function echoesFailedStatus(calls: readonly Call[], call: Call, output: Output): boolean {
  const isEchoed =
    calls.at(-2) === call && call.then === ';' && calls.at(-1)?.words.some((word) => word.includes('$?'));
  return isEchoed === true && /(?:^|[=: ])[1-9]\d?$/.test(output.lastLine());
}

/** In `lint && test`, a failed lint means that the tests never started. */
function neverStarted(calls: readonly Call[], call: Call, kind: CheckKind, output: Output): boolean {
  const before = calls.slice(0, calls.indexOf(call));
  return before
    .slice(before.findLastIndex(({ then }) => then !== '&&') + 1)
    .some(({ runs }) => CHECK_KINDS.some((other) => other !== kind && runs.includes(other) && output.failure(other)));
}
