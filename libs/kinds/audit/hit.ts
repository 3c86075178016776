import { VerigraphError } from '../../core/error.ts';
import { RULES, type Role, type RuleId, type Severity, type Sighting } from './rules.ts';

export const LONGEST_SNIPPET = 120;

/** A rule's trigger, with its file and line in the package. */
export interface Hit {
  rule: RuleId;
  severity: Severity;
  pattern: string;
  snippet: string;
  file: string;
  line: number;
  role?: Role;
}

export function hitOf(seen: Omit<Sighting, 'offset'>, place: Pick<Hit, 'snippet' | 'file' | 'line' | 'role'>): Hit {
  const { rule, pattern } = seen;
  // Ending the process is the job of a command, a test or an installer.
  const usual = rule === 'process-exit' && place.role !== 'lib' ? 'info' : RULES[rule].severity;
  return { rule, pattern, severity: seen.severity ?? usual, ...place };
}

/** Code that was not examined, which keeps a package from being called clean. */
export function unscanned(file: string, reason: string, line = 1): Hit {
  return hitOf({ rule: 'unscanned', pattern: 'not scanned' }, { snippet: reason, file, line });
}

/** Why a scan failed. Any other error is a bug in verigraph, and is thrown again. */
export function causeOf(error: unknown): { reason: string; line?: number } {
  if (error instanceof VerigraphError) return { reason: error.message, line: error.place.line };
  if (error instanceof RangeError) return { reason: 'The code is nested too deeply.' };
  throw error;
}
