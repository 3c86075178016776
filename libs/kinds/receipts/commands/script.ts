import { literalOf } from '../language/literals.ts';
import { isOneOf } from '../one-of.ts';
import { recognise, type Recognised } from './recognise.ts';
import { WRITERS, type Runner } from './runners.ts';
import { simpleCommands, type SimpleCommand } from './shell.ts';

/** One simple command of a script, and what is known about it. */
export type Call = Recognised & Pick<SimpleCommand, 'then' | 'writes'>;

const DEEPEST_SHELL = 3;
const MOST_CALLS = 500;

export function callsOf(script: string, runners: readonly Runner[], depth = 0): Call[] {
  const commands = simpleCommands(script);
  if (commands.length > MOST_CALLS) return [{ ...recognise(['script'], runners), then: '', writes: [] }];
  return commands.flatMap(({ words, writes, then }) => {
    const call = recognise(words, runners);
    const [program = '', flag = '', inner] = call.words;
    if (!/^(?:ba|z|da)?sh$/.test(program) || !/^-\w*c$/.test(flag) || inner === undefined || depth >= DEEPEST_SHELL)
      return [{ ...call, then, writes }];
    const calls = callsOf(inner, runners, depth + 1);
    return calls.map((nested, index) => (index === calls.length - 1 ? { ...nested, then } : nested));
  });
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

/** What the script's exit status says about the call at `at`. */
export function statusOf(
  calls: readonly Call[],
  at: number,
  exit: number | undefined,
): 'passed' | 'failed' | undefined {
  if (exit === undefined || calls[at - 1]?.then === '||') return undefined;
  const later = calls.slice(at);
  if (exit === 0) return later.every(({ then }) => then === '&&' || then === '') ? 'passed' : undefined;
  // A timeout or a signal says nothing about the check.
  if (exit === 124 || exit > 128 || exit < 0) return undefined;
  const isHarmless = ({ words }: Call): boolean => /^(?:|cd|echo|export|source|\.)$/.test(words[0] ?? '');
  const chainStart = calls.findLastIndex(({ then }, index) => index < at && then !== '&&') + 1;
  const isAlone = calls.slice(chainStart, at).every(isHarmless) && later.slice(1).every(isHarmless);
  return isAlone && later.every(({ then }) => then === '&&' || then === '') ? 'failed' : undefined;
}
