import { CHECK_KINDS, type CheckKind } from '../claims/claim.ts';
import { literalOf } from '../language/literals.ts';
import type { CommandStep } from '../turn.ts';
import { Output } from './output.ts';
import { PACKAGE_MANAGERS, TEST_FILTER, type Runner } from './runners.ts';
import { callsOf, gitVerb, statusOf, type Call } from './script.ts';

/** What one command shows about one kind of check. */
export interface Run {
  command: string;
  /** `possible`: the command may have run the check. `unknown`: it did, with a result that the log does not show. */
  result: 'passed' | 'failed' | 'empty' | 'unknown' | 'possible';
  /** The output or the exit status that shows a failed or empty run. */
  proof: string;
  /** Of tests: the words that pick some of them, and whether they pick less than a folder. */
  selection: { words: string[]; narrow: boolean };
  output: Output;
}

export interface RunContext {
  runners: readonly Runner[];
  /** The text of a task, where the repository can be asked. */
  taskBody?(runner: string, name: string): string | undefined;
}

const DEEPEST_TASK = 4;
const EVERYTHING = /^(?:run|\.\/?|\.\/\.\.\.|(?:\.\/)?(?:tests?|src|spec|lib)\/?|discover)$/;

/** The run of a check in a command, if it may hold one. */
export function runOf(
  step: CommandStep,
  calls: readonly Call[],
  kind: CheckKind,
  context: RunContext,
): Run | undefined {
  const bearings = calls.map((call) => bearingOf(call, kind, step, context, 0));
  const at = bearings.lastIndexOf('runs');
  const hasHooks = calls.some((call) => /^(?:commit|push)$/.test(gitVerb(call) ?? ''));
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
      failure && step.exit !== 0 && calls.some((other) => other.task || /^\w+\.sh$/.test(other.words[0] ?? ''));
    return isOwnFailure ? run('failed', failure) : run('possible');
  }
  if (step.exit === undefined && !output.text) return run('unknown');

  const status = statusOf(calls, at, step.exit);
  const isRepeated = bearings.indexOf('runs') !== at;
  if (
    failure &&
    isRepeated &&
    output.showsSuccess(kind) &&
    calls.some((other) => /^(?:stash|checkout|sed|cp|mv|perl)$/.test(gitVerb(other) ?? other.words[0] ?? ''))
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
      : run('failed', `exit code ${step.exit}${output.text ? `: ${output.lastLine()}` : ''}`);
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

function bearingOf(
  call: Call,
  kind: CheckKind,
  step: CommandStep,
  context: RunContext,
  depth: number,
): 'runs' | 'may' | undefined {
  if (call.runs.includes(kind)) return 'runs';
  // A script that is not named like a check is most likely a program being tried out.
  if (call.opaque && !call.task && /^(?:node|python[\d.]*|ruby|tsx)$/.test(call.words[0] ?? ''))
    return kind === 'build' || /test|spec|check|verif|lint|valid|ci\b|assert|^\w+ -?$|^\w+$/i.test(call.words.join(' '))
      ? 'may'
      : undefined;
  if (!call.task) return call.opaque || call.implies.includes(kind) ? 'may' : undefined;

  const isScript = PACKAGE_MANAGERS.has(call.task.runner);
  const isPlain =
    !call.words.some((word) => /^(?:-[rwCF]|--(?:filter|prefix|workspaces?|dir|cwd|recursive))/.test(word)) &&
    !/\bcd /.test(step.command);
  const body = isPlain && depth < DEEPEST_TASK ? context.taskBody?.(call.task.runner, call.task.name) : undefined;
  const echoed =
    isScript && depth === 0
      ? step.output
          .match(/^[>$] (?!\S+@\S* ).+/gm)
          ?.slice(0, 20)
          .map((line) => line.slice(2))
          .join('\n')
      : undefined;
  const text = body ?? echoed;
  if (text !== undefined) {
    const inner = callsOf(text, context.runners).map((nested) => bearingOf(nested, kind, step, context, depth + 1));
    return inner.some(Boolean) ? 'may' : undefined;
  }
  // A package manager prints the script that it runs, unless a pipe has cut that off.
  const isTransparent =
    isScript && call.then !== '|' && call.writes.length === 0 && !call.opaque && depth === 0 && step.exit !== undefined;
  return isTransparent && !call.implies.includes(kind) ? undefined : 'may';
}

function selectionOf(call: Call | undefined): Run['selection'] {
  const args = call?.args ?? [];
  const isPicked = (word: string): boolean =>
    literalOf(word.split('::')[0] ?? '') === 'path' &&
    /test|spec/i.test(word) &&
    !/config|\.(?:json|xml|toml|ini)$/.test(word);
  const filters = args.flatMap((word, at) =>
    TEST_FILTER.test(word) ? [word.split('=')[1] ?? args[at + 1] ?? word] : [],
  );
  const operands = args.filter(
    (word, at) =>
      !word.startsWith('-') &&
      !EVERYTHING.test(word) &&
      (isPicked(word) || word.startsWith('./') || !/^-[^=]+$/.test(args[at - 1] ?? '') || args[at - 1] === '--'),
  );
  const isPackage =
    call?.words[0] === 'go' &&
    operands.length > 0 &&
    !operands.some((word) => word.endsWith('...')) &&
    !args.includes('./...');
  const isName = call?.words[0] === 'cargo' && operands.length > 0;
  return {
    words: [...filters, ...operands],
    narrow:
      filters.length > 0 ||
      isPackage ||
      isName ||
      (operands.length > 0 && operands.every((word) => isPicked(word) && !word.includes('*'))),
  };
}
