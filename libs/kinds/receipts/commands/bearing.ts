import type { CheckKind } from '../claims/claim.ts';
import type { CommandStep } from '../turn.ts';
import { PACKAGE_MANAGERS, type Runner } from './runners.ts';
import { callsOf, type Call } from './script.ts';

export interface RunContext {
  runners: readonly Runner[];
  /** The text of a task, where the repository can be asked. */
  taskBody?(runner: string, name: string): string | undefined;
}

const DEEPEST_TASK = 4;

export function bearingOf(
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

  if (kind === 'tests' && call.task.skipsTests) return undefined;

  const isScript = PACKAGE_MANAGERS.has(call.task.runner);
  const hasMoreTargets = !isScript && call.words.slice(1).filter((word) => !/^-|=/.test(word)).length > 1;
  const isPlain =
    !hasMoreTargets &&
    !call.words.some((word) => /^(?:-[rwCF]|--(?:filter|prefix|workspaces?|dir|cwd|recursive))/.test(word)) &&
    !/\bcd /.test(step.command);
  const body = isPlain && depth < DEEPEST_TASK ? context.taskBody?.(call.task.runner, call.task.name) : undefined;
  const echoed =
    isScript && depth === 0
      ? step.output
          .match(/^[>$] (?!@?[\w./-]{1,200}@\S{0,50} ).{1,500}/gm)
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
