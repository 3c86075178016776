import { CHECK_KINDS, type CheckKind } from '../claims/claim.ts';
import { isOneOf } from '../one-of.ts';
import type { CommandStep, Step } from '../turn.ts';
import { gitVerb, statusOf, type Call } from './calls.ts';
import { asksForStatus, runsHooks, verdictOfOtherCommand, type RunContext } from './indirect-runs.ts';
import { Output } from './output.ts';
import { READERS } from './runners.ts';
import { selectionOf, type Selection } from './selection.ts';
import type { RunResult, Verdict } from './verdict.ts';

/** What one step shows about one kind of check. */
export interface Run {
  command: string;
  result: RunResult;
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

/** The agent may have learned of a success from a subagent's report, or from a file that holds a runner's output. */
function verdictOfReport(step: Step, output: Output, kind: CheckKind): Verdict | undefined {
  const isReported = output.showsSummary(kind) || (step.kind === 'unseen' && output.mentionsSuccess(kind));
  return isReported ? ['reported'] : undefined;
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
    // A build may log an error that it gets over, such as a log file that it could not write.
    if (kind === 'build' && status !== 'failed' && outputAfter(output, failure).showsSuccess(kind)) return ['unknown'];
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
function endsWell(calls: readonly Call[], call: Call, output: Output, failure: string): boolean {
  const isRetry = calls.some((other) => other !== call && other.words.join() === call.words.join());
  return isRetry && outputAfter(output, failure).showsSuccess('tests');
}

function outputAfter({ text }: Output, line: string): Output {
  return new Output(text.slice(text.lastIndexOf(line) + line.length));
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
