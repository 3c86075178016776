import { VerigraphError } from '../../core/error.ts';
import type { Environment } from '../../core/workspace.ts';

export const SANDBOX_MODES = ['off', 'auto', 'always'] as const;
export type SandboxMode = (typeof SANDBOX_MODES)[number];

/** A check that uses the sandbox declares these variables, and `bwrap` among its tools. */
export const SANDBOX_VARIABLES = ['VERIGRAPH_SANDBOX', 'VERIGRAPH_UNTRUSTED'];

export function withoutSandboxVariables(names: readonly string[]): string[] {
  return names.filter((name) => !SANDBOX_VARIABLES.includes(name));
}

/** Any value but an explicit no counts, so that a misspelt yes cannot drop the protection. */
export function isUntrusted(env: Environment): boolean {
  return !['', '0', 'false'].includes(env.VERIGRAPH_UNTRUSTED?.toLowerCase() ?? '');
}

export function effectiveMode(configured: SandboxMode, env: Environment): SandboxMode {
  if (isUntrusted(env)) return 'always';
  if (!env.VERIGRAPH_SANDBOX) return configured;
  const mode = SANDBOX_MODES.find((known) => known === env.VERIGRAPH_SANDBOX);
  if (mode) return mode;
  throw new VerigraphError(`VERIGRAPH_SANDBOX is "${env.VERIGRAPH_SANDBOX}".`, { advice: 'Use off, auto or always.' });
}
