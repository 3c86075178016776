import { plural } from '../../core/plural.ts';
import { printable } from '../../report/markdown-text.ts';
import type { AuditFinding, AuditVerdict } from './findings.ts';
import type { Manifest } from './manifest.ts';
import type { PackageScan } from './scan-package.ts';

export type Recommendation = 'approve' | 'review' | 'reject';

/** audit-kit's JSON. */
export interface AuditSummary {
  tool: 'audit-kit';
  filename: string;
  plugin: string;
  version: string;
  recommendation: Recommendation;
  verdict: AuditVerdict;
  findings: AuditFinding[];
  scanned: PackageScan['scanned'];
  scannedAt: string;
  outPath: string | null;
}

export interface Provenance {
  generator: string;
  stamp: string;
  /** The recommendation was given, and not worked out. */
  isForced: boolean;
}

const LOOKS = { critical: ['🔴', 'high'], suspicious: ['🟠', 'medium'], clean: ['🟢', 'low'] } as const;
const HEADINGS = [
  /^## Static findings（原始命中 \d+ 条，折行后 \d+ 条）$/,
  /^## Agent investigation$/,
  /^## Quality audit \(step 4\.5\)$/,
  /^## Review trail \(evidence\)$/,
];

/**
 * The gate that reads these records unlocks a package when it finds NAME-VERSION-STAMP.md, whatever the file says. So a
 * rejection has another name. Characters that a file name cannot hold become hyphens.
 */
export function recordName({ name, version }: Manifest, stamp: string, recommendation: Recommendation): string {
  const bare = name.replace(/^@/, '');
  const stem = recommendation === 'reject' ? `REJECTED.${bare}@${version}.${stamp}` : `${bare}-${version}-${stamp}`;
  return `${stem}.md`.replace(/[/\\:*?"<>|\p{Cc}]/gu, '-');
}

export function recordText(summary: AuditSummary, { generator, stamp, isForced }: Provenance): string {
  const { findings, verdict, recommendation, scanned } = summary;
  const [emoji, risk] = LOOKS[verdict];
  const count = (severity: string): string =>
    `${findings.filter((one) => one.severity === severity).length} ${severity}`;
  const counts = ['critical', 'suspicious', 'info'].map(count).join(', ');
  const raw = findings.reduce((sum, { extra }) => sum + 1 + extra, 0);
  const gaps = findings.some(({ id }) => id === 'unscanned')
    ? ' The scan is incomplete: see 未扫描 (not scanned).'
    : '';
  const sections = [
    [header(summary)],
    [`- Scanned at: ${summary.scannedAt}`, `- Static verdict: ${emoji} ${verdict} (${counts})`],
    [`## Static findings（原始命中 ${raw} 条，折行后 ${findings.length} 条）`],
    findings.length > 0 ? findings.map(findingLine) : ['- None.'],
    ['## Agent investigation'],
    [
      `- Risk: ${risk} (from the static scan alone)`,
      `- Recommendation: ${recommendation}`,
      `- Summary: No investigation was done. The static scan found ${counts}.${gaps}`,
    ],
    ['## Quality audit (step 4.5)'],
    ['- Contract: Not reviewed.', '- Defect list: Not reviewed.', '- Impact: Not reviewed.'],
    ['## Review trail (evidence)'],
    [
      `- Generator: ${generator}. This is an inventory of capabilities, not malware detection.`,
      '- Scope: JavaScript, TypeScript, shell and install scripts. Of the dependencies, only bundled ones are included.',
      `- Scanned: ${plural(scanned.files, 'file')}, ${plural(scanned.lines, 'line')}. Skipped: ${scanned.skipped}.`,
      `- Stamp: ${stamp}`,
      `- Origin of the recommendation: ${isForced ? 'the --recommendation flag, whatever the scan found' : 'the static verdict'}.`,
    ],
  ];
  return `${sections.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

/** What is wrong with a record's shape. A package's own text must not be able to add a heading or a recommendation. */
export function selfCheck(record: string, summary: Pick<AuditSummary, 'plugin' | 'version'>): string[] {
  const lines = record.split(/\r\n|[\n\r\u2028\u2029]/);
  const starting = (prefix: string): string[] => lines.filter((line) => line.startsWith(prefix));
  const headings = starting('## ');
  const recommendations = starting('- Recommendation:');
  const tests = {
    'line 1 is not the header': lines[0] === header(summary),
    'the four headings do not occur once each':
      headings.length === HEADINGS.length && HEADINGS.every((heading, index) => heading.test(headings[index] ?? '')),
    'there is not exactly one legal recommendation':
      recommendations.length === 1 && /^- Recommendation: (?:approve|review|reject)$/.test(recommendations[0] ?? ''),
  };
  return Object.entries(tests).flatMap(([problem, holds]) => (holds ? [] : problem));
}

function header({ plugin, version }: Pick<AuditSummary, 'plugin' | 'version'>): string {
  return `# VET health record: ${plugin}@${version}`;
}

function findingLine({ rule, severity, message, file, line, role, extra }: AuditFinding): string {
  // A `<` that is left alone could open an HTML comment, and hide the findings after it from whoever reads the page.
  const text = printable(`${message} (${file}:${line})`.replace(/[\u2028\u2029]/g, ' ')).replace(
    /<(?=[!/?a-z])/gi,
    '&lt;',
  );
  return `- [${rule}] ${severity}: ${text}${role ? `〔角色=${role}〕` : ''}${extra > 0 ? `（另有 ${extra} 处）` : ''}`;
}
