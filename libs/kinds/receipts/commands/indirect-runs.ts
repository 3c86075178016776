// A check may also run inside a task, a script, a hook of git or an unknown program.
import type { CheckKind } from '../claims/claim.ts';
import { isOneOf } from '../one-of.ts';
import type { CommandStep } from '../turn.ts';
import { callsOf, gitVerb, statusOf, type Call } from './calls.ts';
import { Output } from './output.ts';
import type { Recognised } from './recognise.ts';
import type { Runner } from './runners.ts';
import type { TaskReader } from './tasks.ts';
import { isInterpreter } from './unknown-programs.ts';
import type { Verdict } from './verdict.ts';

export interface RunContext {
  runners: readonly Runner[];
  readTask?: TaskReader;
}

const MOST_ECHOED_LINES = 20;
/** The signs that code on a command line runs a check. */
const INLINE_CHECK: Partial<Record<CheckKind, RegExp>> = {
  tests: /\bassert\b|unittest|pytest|subprocess|child_process/,
  build: /compile\(|^(?=[^]*?(?:subprocess|child_process))[^]*\bbuild\b/,
  types: /subprocess|child_process/,
};
const OPENS_FILE = /\bopen\(|read_text|readFile/;
/** Git prints none of these by itself. */
const SIGN_OF_HOOK =
  /husky|lefthook|lint-staged|pre-(?:commit|push)|^[$>] \w|persisted-output|\.{5}Passed$|^\d+ pass|^Finished .* target/m;

/** Judges a command in which no call is known to run the check. */
export function verdictOfOtherCommand(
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
  // A few lines of code that open a file, and run no check, only print what that file says.
  const showsFile = (call: Call): boolean => !mayRun && isInlineCode(call) && OPENS_FILE.test(step.command);
  const runsUnknownCode = hasHooks || calls.some((call) => mayReportChecks(call) && !showsFile(call));
  if ((mayRun ? output.showsSuccess(kind) : output.showsSummary(kind)) && !output.failure(kind)) return ['reported'];
  if (runsUnknownCode) {
    const isMentioned =
      mayRun || hasHooks || calls.some(asksForStatus)
        ? output.mentionsSuccess(kind)
        : output.mentionsSuccess(kind, { mustNameIt: true }) && !printsBack(calls, kind);
    if (isMentioned) return ['reported'];
  }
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
export function asksForStatus({ words }: Call): boolean {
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
function isInlineCode({ words: [program = '', ...args] }: Call): boolean {
  const first = args.find((word) => !word.startsWith('--input-type')) ?? '-';
  return isInterpreter(program) && /^-[ecp]?$/.test(first);
}

/** Git's hooks can run any check. */
export function runsHooks(calls: readonly Call[], output: Output): boolean {
  return calls.some((call) => isOneOf(gitVerb(call), 'commit|push')) && SIGN_OF_HOOK.test(output.text);
}
