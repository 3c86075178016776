import { groupBy } from '../../core/collections.ts';
import { startOf } from '../../core/start-of.ts';
import { LONGEST_SNIPPET, type Hit } from './hit.ts';
import { RULES, type Role, type RuleId, type Severity } from './rules.ts';

export type AuditVerdict = 'critical' | 'suspicious' | 'clean';

export interface AuditFinding {
  /** audit-kit's name for the rule. */
  rule: string;
  /** Its name in English. */
  id: RuleId;
  severity: Severity;
  /** The code; or, for code that was not scanned, the reason. */
  message: string;
  patterns: string[];
  role?: Role;
  file: string;
  line: number;
  /** How many more lines of this file have the same rule. */
  extra: number;
}

const WORST_FIRST: Severity[] = ['critical', 'suspicious', 'info'];

/** One for each rule and line, with the worst first. */
export function rawFindings(hits: Hit[]): AuditFinding[] {
  const byLine = groupBy(hits, ({ rule, severity, file, line, pattern }) =>
    // A minified package.json has all its scripts on one line.
    JSON.stringify([rule, severity, file, line, rule === 'install-script' && pattern]),
  );
  return [...byLine.values()]
    .map((ofLine): AuditFinding => {
      const [{ rule, severity, snippet, role, file, line }] = ofLine as [Hit];
      const message = startOf(snippet.trim(), LONGEST_SNIPPET);
      const patterns = [...new Set(ofLine.map(({ pattern }) => pattern))];
      return {
        rule: RULES[rule].name,
        id: rule,
        severity,
        message,
        patterns,
        ...(role && { role }),
        file,
        line,
        extra: 0,
      };
    })
    .sort((a, b) => WORST_FIRST.indexOf(a.severity) - WORST_FIRST.indexOf(b.severity));
}

/** Keeps every critical finding and install script, and the first of each other rule in a file. */
export function fold(findings: AuditFinding[]): AuditFinding[] {
  const groups = groupBy(findings, (finding) =>
    finding.severity === 'critical' || finding.id === 'install-script'
      ? finding
      : `${finding.id} ${finding.severity} ${finding.file}`,
  );
  return [...groups.values()].map((group) => ({ ...(group[0] as AuditFinding), extra: group.length - 1 }));
}

export function verdictOf(findings: AuditFinding[]): AuditVerdict {
  const has = (severity: Severity): boolean => findings.some((finding) => finding.severity === severity);
  return has('critical') ? 'critical' : has('suspicious') ? 'suspicious' : 'clean';
}
