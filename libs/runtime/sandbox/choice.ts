import { VerigraphError } from '../../core/error.ts';
import type { Finding } from '../../core/finding.ts';
import type { Environment } from '../../core/workspace.ts';
import { detectSandbox } from './detect.ts';
import { effectiveMode, isUntrusted, type SandboxMode } from './mode.ts';
import type { Sandbox, Unavailable } from './sandbox.ts';

export interface SandboxChoice {
  /** Absent when commands run unconfined. */
  sandbox?: Sandbox;
  /** Why there is no sandbox, though the mode `auto` would have used one. */
  fallback?: Unavailable;
}

/**
 * Applies the mode to this machine, and throws when it requires a sandbox and none works. `setting` is the mode's key
 * in verigraph.json, such as "docex.sandbox".
 */
export function chooseSandbox(configured: SandboxMode, env: Environment, setting: string): SandboxChoice {
  const mode = effectiveMode(configured, env);
  if (mode === 'off') return {};
  const { sandbox, unavailable } = detectSandbox(env);
  if (sandbox) return { sandbox };
  if (mode === 'auto') return { fallback: unavailable };
  throw new VerigraphError(`A sandbox is required, but ${unavailable.cause}.`, {
    advice: `${unavailable.remedy} ${howToRunUnconfined(env, setting)}`,
  });
}

/** How `auto` says that it ran a command unconfined. */
export function fallbackWarning(subject: string, { cause, remedy }: Unavailable, setting: string): Finding {
  return {
    rule: 'sandbox-fallback',
    level: 'warn',
    message: `${subject} ran without a sandbox: ${cause}.`,
    advice: `${remedy} Or set ${setting} to "off" to accept this.`,
  };
}

function howToRunUnconfined(env: Environment, setting: string): string {
  if (isUntrusted(env)) return 'VERIGRAPH_UNTRUSTED allows no run without one.';
  const offer = 'Or, to run code that you trust with all your rights,';
  if (env.VERIGRAPH_SANDBOX) return `${offer} use --sandbox auto.`;
  const line = setting.split('.').reduceRight((value, key) => `{ "${key}": ${value} }`, '"auto"');
  return `${offer} put ${line.slice(2, -2)} in verigraph.json, or use --sandbox auto.`;
}
