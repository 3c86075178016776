import type { SandboxMode } from '../../runtime/sandbox/mode.ts';
import type { SandboxOutcome } from '../../runtime/copies/run-in-copy.ts';
import type { SandboxData } from './data.ts';
import type { GatePlan } from './plan.ts';

const WORST_STATUS_FIRST = ['fail', 'warn', 'pass'] as const;
const WEAKEST_METHOD_FIRST = ['none', 'copy', 'sandbox-exec', 'bubblewrap'] as const;

/** Over several commands, the worst status and the weakest isolation stand for all. */
export function sandboxData(plan: GatePlan, mode: SandboxMode, outcomes: readonly SandboxOutcome[]): SandboxData {
  const method = WEAKEST_METHOD_FIRST.find((name) => outcomes.some((outcome) => outcome.method === name)) ?? 'none';
  const isolated = method !== 'none' && method !== 'copy';
  const problems = outcomes.flatMap((outcome) => outcome.problems);
  return {
    mode,
    root: plan.sandbox.root ?? null,
    method,
    isolated,
    workspace_write_denied: isolated,
    status: WORST_STATUS_FIRST.find((name) => outcomes.some((outcome) => outcome.status === name)) ?? 'skipped',
    diagnostics: [...new Set(problems.map(({ message }) => message))],
    suggestions: [...new Set(problems.map(({ advice }) => advice))],
  };
}
