import type { JudgedFinding } from '../core/finding.ts';
import type { Result } from '../core/result.ts';

/** How a reviewer sorts findings, in the order of reading. */
const STANDINGS = ['waived', 'new', 'error', 'warn', 'fixed', 'known', 'info'] as const;
export type Standing = (typeof STANDINGS)[number];

export interface ListedFinding extends JudgedFinding {
  check: string;
  kind: string;
  standing: Standing;
}

/** Every check's findings and fixed baseline entries, most urgent first and otherwise in the checks' order. */
export function listedFindings(results: readonly Result[]): ListedFinding[] {
  return results
    .flatMap(({ check, kind, findings, fixed }): ListedFinding[] => [
      ...findings.flatMap((finding) =>
        finding.level === 'ok'
          ? []
          : {
              ...finding,
              check,
              kind,
              standing: finding.waiver ? ('waived' as const) : (finding.ratchet ?? finding.level),
            },
      ),
      ...fixed.map(({ rule, file, content }): ListedFinding => {
        return { rule, level: 'ok', message: content, file, fingerprint: '', check, kind, standing: 'fixed' };
      }),
    ])
    .sort((a, b) => STANDINGS.indexOf(a.standing) - STANDINGS.indexOf(b.standing));
}

/** "docs/a.md:12", or the check for a finding that has no file. */
export function placeOf({ file, line, check }: ListedFinding): string {
  if (!file) return check;
  return line ? `${file}:${line}` : file;
}
