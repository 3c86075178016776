import { VerigraphError } from '../../core/error.ts';
import type { Finding } from '../../core/finding.ts';
import type { Environment } from '../../core/workspace.ts';
import { detectBubblewrap } from './bubblewrap.ts';
import { effectiveMode, type SandboxMode } from './mode.ts';

export interface SandboxChoice {
  /** The path of bubblewrap. Absent when commands run unconfined. */
  program?: string;
  /** Why there is no sandbox, though the mode would have used one. */
  fallback?: string;
}

/** Throws, with the advice, when the mode requires a sandbox and none can start. */
export function chooseSandbox(configured: SandboxMode, env: Environment, advice: string): SandboxChoice {
  const mode = effectiveMode(configured, env);
  if (mode === 'off') return {};
  const bubblewrap = detectBubblewrap(env);
  if (bubblewrap.unavailable === undefined) return { program: bubblewrap.program };
  if (mode === 'auto') return { fallback: bubblewrap.unavailable };
  throw new VerigraphError(`The sandbox is required, but ${bubblewrap.unavailable}.`, { advice });
}

/** How `auto` says that it fell back. */
export function fallbackWarning(subject: string, fallback: string, setting: string): Finding {
  return {
    rule: 'sandbox-fallback',
    level: 'warn',
    message: `${subject} ran without a sandbox: ${fallback}.`,
    advice: `Install bubblewrap, or set ${setting} to "off" to accept this.`,
  };
}
