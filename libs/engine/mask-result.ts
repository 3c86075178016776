import type { Result } from '../core/result.ts';
import { maskSecrets } from '../core/secrets.ts';
import type { Environment } from '../core/workspace.ts';

const FREE_TEXT = ['message', 'advice', 'expected', 'actual'] as const;

/**
 * Masks secrets in the text that reports show. Each kind masks a command's output itself, and this catches what reached
 * a message in some other way. It runs after the ratchet, so that a finding's identity is the same on every machine.
 */
export function withSecretsMasked(result: Result, env: Environment): Result {
  const mask = (text: string): string => maskSecrets(text, env);
  const findings = result.findings.map((finding) => {
    const masked = { ...finding };
    for (const key of FREE_TEXT) {
      const text = finding[key];
      if (text !== undefined) masked[key] = mask(text);
    }
    return masked;
  });
  const tables = result.tables?.map((table) => ({
    ...table,
    rows: table.rows.map((row) => ({ ...row, cells: row.cells.map(mask) })),
  }));
  return { ...result, findings, ...(tables && { tables }) };
}
