import { readShell, type ShellCommand } from '../../../repo/shell/read-shell.ts';
import { unwrap } from '../../../repo/shell/wrappers.ts';
import { literalOf } from '../language/literals.ts';
import { isOneOf } from '../one-of.ts';
import { recognise, type Recognised } from './recognise.ts';
import { READERS, WRITERS, type Runner } from './runners.ts';

/** One simple command of a script, and what is known about it. */
export type Call = Recognised &
  Pick<ShellCommand, 'then' | 'writes' | 'ignored' | 'isConditional' | 'folder' | 'typed'>;

const MOST_CALLS = 500;

export function callsOf(script: string, runners: readonly Runner[]): Call[] {
  const { commands } = readShell(script);
  // A script of this length is taken as one program that may run any check.
  if (commands.length > MOST_CALLS)
    return [{ ...recognise(unwrap(['$script']), runners), then: '', writes: [], isConditional: false, typed: [] }];
  return commands
    .filter(({ isSubstituted, program }) => !isSubstituted || !READERS.has(program))
    .map((command) => ({ ...command, ...recognise(command, runners) }));
}

/** The subcommand of a call to git. */
export function gitVerb({ words }: Call): string | undefined {
  return words[0] === 'git'
    ? words.find((word, at) => at > 0 && !word.startsWith('-') && !/^-[cC]$/.test(words[at - 1] ?? ''))
    : undefined;
}

/** The files that a call visibly writes, removes or moves. */
export function filesWritten(call: Call): string[] {
  const [program = '', ...args] = call.words;
  const inPlace = isOneOf(program, 'sed|perl') && args.some((word) => /^-\w*i|^--in-place/.test(word));
  const changesArguments = inPlace || isOneOf(gitVerb(call) ?? program, 'rm|mv|tee|touch');
  const targets = changesArguments ? args : program === 'cp' ? args.slice(-1) : [];
  return [...call.writes, ...targets].filter((word) => literalOf(word) === 'path');
}

/** True when a call can change files that it does not name. */
export function mayWriteUnnamed(call: Call): boolean {
  const [program = '', ...args] = call.words;
  if (program === 'git')
    return !isOneOf(
      gitVerb(call),
      'status|diff|log|show|add|commit|push|fetch|branch|rev-parse|ls-files|grep|remote|blame|tag|rm|mv',
    );
  const isBroad =
    (WRITERS.has(program) || program === 'sed') &&
    filesWritten(call).length === 0 &&
    (program !== 'sed' || args.some((word) => word.startsWith('-i')));
  const isTool =
    call.runs.length === 0 &&
    (call.implies.length > 0 || isOneOf(program, 'npm|pnpm|yarn|bun|uv|poetry|cargo|go|bundle|composer'));
  return (
    call.opaque ||
    isBroad ||
    isTool ||
    call.writes.some((word) => word.includes('$')) ||
    args.some((word) => /^(?:--fix|--write|-u|--update.*|-delete)$/.test(word))
  );
}

/** What the script's exit status says about one of its calls. */
export function statusOf(
  calls: readonly Call[],
  call: Call,
  exit: number | undefined,
): 'passed' | 'failed' | undefined {
  if (exit === undefined || call.ignored || call.isConditional) return undefined;
  if (exit === 0) return 'passed';
  // A timeout or a signal says nothing about the check.
  if (exit === 124 || exit > 128 || exit < 0) return undefined;
  const cannotHaveFailed = (other: Call): boolean =>
    other.ignored !== undefined || isOneOf(other.words[0], '|cd|echo|export|set|source|.|tail|head|tee|cat');
  return calls.every((other) => other === call || cannotHaveFailed(other)) ? 'failed' : undefined;
}
