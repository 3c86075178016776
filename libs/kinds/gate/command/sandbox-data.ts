import type { SandboxOutcome } from '../../../runtime/copies/run-in-copy.ts';
import type { SandboxMode } from '../../../runtime/sandbox/mode.ts';
import type { SandboxData } from '../data.ts';
import type { GatePlan } from '../plan.ts';

type Part = Pick<SandboxData, 'method' | 'status' | 'diagnostics' | 'suggestions'>;

const WORST_STATUS_FIRST = ['fail', 'warn', 'pass'] as const;
const WEAKEST_METHOD_FIRST = ['none', 'copy', 'sandbox-exec', 'bubblewrap'] as const;

export function sandboxData(
  plan: GatePlan,
  mode: SandboxMode,
  { method, status, problems }: SandboxOutcome,
): SandboxData {
  const [diagnostics, suggestions] = [problems.map(({ message }) => message), problems.map(({ advice }) => advice)];
  return joinSandboxData(plan, mode, [{ method, status, diagnostics, suggestions }]);
}

/** Over several commands, the worst status and the weakest isolation stand for all. */
export function joinSandboxData(plan: GatePlan, mode: SandboxMode, parts: readonly Part[]): SandboxData {
  const method = WEAKEST_METHOD_FIRST.find((name) => parts.some((part) => part.method === name)) ?? 'none';
  const isolated = method !== 'none' && method !== 'copy';
  return {
    mode,
    root: plan.sandbox.root ?? null,
    method,
    isolated,
    workspace_write_denied: isolated,
    status: WORST_STATUS_FIRST.find((name) => parts.some((part) => part.status === name)) ?? 'skipped',
    diagnostics: [...new Set(parts.flatMap((part) => part.diagnostics))],
    suggestions: [...new Set(parts.flatMap((part) => part.suggestions))],
  };
}
