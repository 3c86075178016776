import { CHECK_KINDS, type CheckKind } from '../claims/claim.ts';
import { isOneOf } from '../one-of.ts';
import type { CommandStep } from '../turn.ts';
import { bearingOf, type RunContext } from './bearing.ts';
import { Output } from './output.ts';
import { READERS } from './runners.ts';
import { gitVerb, statusOf, type Call } from './script.ts';
import { selectionOf, type Selection } from './selection.ts';

/** What one command shows about one kind of check. */
export interface Run {
  command: string;
  /** `possible`: the command may have run the check. `unknown`: it did, with a result that the log does not show. */
  result: 'passed' | 'failed' | 'empty' | 'unknown' | 'possible';
  /** The output or the exit status that shows a failed or empty run. */
  proof: string;
  selection: Selection;

  output: Output;
}

/** The run of a check in a command, if it may hold one. */
export function runOf(
  step: CommandStep,
  calls: readonly Call[],
  kind: CheckKind,
  context: RunContext,
): Run | undefined {
  const bearings = calls.map((call) => bearingOf(call, kind, step, context, 0));
  const at = bearings.lastIndexOf('runs');
  const hasHooks = calls.some((call) => isOneOf(gitVerb(call), 'commit|push'));
  if (!bearings.some(Boolean) && !hasHooks) return undefined;

  const output = new Output(step.output);
  const call = calls[at];
  const run = (result: Run['result'], proof = ''): Run => ({
    command: step.command,
    result,
    proof,
    selection: selectionOf(call),
    output,
  });
  const failure = output.failure(kind, call?.failed);
  if (!call) {
    // Git's hooks can run any check, and then show it.
    if (!bearings.some(Boolean))
      return /hook|husky|pre-commit|lint|test|passed/i.test(
        output.text.replace(/^(?:\[.*|.* mode \d+ .*|rename .*|remote:.*)$/gm, ''),
      ) && !failure
        ? run('possible')
        : undefined;
    const isOwnFailure =
      failure &&
      (step.exit !== 0 || calls.length > 1) &&
      calls.some((other) => other.task || /^(?:\w+\.sh|[tn]ox)$/.test(other.words[0] ?? ''));
    return isOwnFailure ? run('failed', failure) : run('possible');
  }
  if (step.exit === undefined && !output.text) return run('unknown');

  const exited = statusOf(calls, at, step.exit);
  const isOnlyProgram = calls.every((other) => other === call || READERS.has(other.words[0] ?? ''));
  const surrender = !exited && isOnlyProgram ? output.surrender() : undefined;
  const status = surrender ? 'failed' : exited;
  const isRepeated = bearings.indexOf('runs') !== at;
  if (
    failure &&
    isRepeated &&
    output.showsSuccess(kind) &&
    calls.some((other) => isOneOf(gitVerb(other) ?? other.words[0], 'stash|checkout|sed|cp|mv|perl'))
  )
    return run('unknown');
  if (
    failure &&
    (status !== 'passed' ||
      (call.task && !output.showsSuccess(kind)) ||
      (kind === 'tests' && /^(?:Tests:? |[= ]*\d+ failed)/.test(failure) && !/flaky|rerun|retr/i.test(output.text)))
  )
    return run('failed', failure);
  const noTests = kind === 'tests' && output.isWhole ? output.noTests() : undefined;
  if (noTests && (call.then !== '|' || !/no test files|running 0/.test(noTests))) return run('empty', noTests);
  if (status === 'failed') {
    const isOthers =
      call.runs.length > 1 ||
      (output.showsSuccess(kind) && (call.task !== undefined || /coverage/i.test(output.text))) ||
      (call.task && failedElsewhere(output, kind));
    return isOthers
      ? run('unknown')
      : run('failed', surrender ?? `exit code ${step.exit}${output.text ? `: ${output.lastLine()}` : ''}`);
  }
  if (status === 'passed' || output.showsSuccess(kind)) return run('passed');

  const printed =
    calls[at + 1]?.words.some((word) => word.includes('$?')) && call.then === ';'
      ? /(?:^|[=: ])([1-9]\d?)$/.exec(output.lastLine())
      : null;
  if (printed && at + 2 === calls.length) return run('failed', output.lastLine());
  // In `lint && test`, a failed lint means that the tests never started.
  const isCutOff =
    step.exit !== 0 &&
    calls.some(
      (other, index) =>
        index < at &&
        calls.slice(index, at).every(({ then }) => then === '&&') &&
        !other.runs.includes(kind) &&
        CHECK_KINDS.some((own) => other.runs.includes(own) && output.failure(own)),
    );
  return isCutOff && !isRepeated ? undefined : run('unknown');
}

function failedElsewhere(output: Output, kind: CheckKind): boolean {
  return (
    kind !== 'build' &&
    CHECK_KINDS.some((other) => other !== kind && other !== 'build' && other !== 'types' && output.failure(other))
  );
}
