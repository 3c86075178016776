import { verdictOf } from '../core/exit-code.ts';
import type { Run } from '../core/result.ts';
import { findingDetail, printable } from './finding-text.ts';
import { listedFindings, type ListedFinding } from './listed-findings.ts';
import { headline } from './totals.ts';

const MOST_OF_A_LEVEL = 50;

/** Workflow commands for GitHub Actions: an annotation for each error and warning, then the verdict. */
export function githubReport(run: Run): string {
  const findings = listedFindings(run.results);
  const ofLevels = ['error', 'warn'].map((wanted) => findings.filter(({ level }) => level === wanted));
  const shown = ofLevels.flatMap((ofLevel) => ofLevel.slice(0, MOST_OF_A_LEVEL));
  const rest = ofLevels.flat().length - shown.length;
  const summary = `${headline(run)}${rest > 0 ? `. ${rest} more findings are not annotated.` : ''}`;
  const verdict = command(verdictOf(run) === 'nothing-checked' ? 'warning' : 'notice', { title: 'verigraph' }, summary);
  return [...shown.map(annotation), verdict].join('');
}

function annotation(finding: ListedFinding): string {
  const { level, file, line, rule, check } = finding;
  const properties = { file, line: file ? line : undefined, title: `${rule} (${check})` };
  return command(level === 'error' ? 'error' : 'warning', properties, findingDetail(finding));
}

function command(name: string, properties: Record<string, string | number | undefined>, message: string): string {
  const pairs = Object.entries(properties).flatMap(([key, value]) =>
    value ? `${key}=${printable(String(value).replace(/[%\r\n:,]/g, encodeURIComponent))}` : [],
  );
  return `::${name} ${pairs.join(',')}::${message.replace(/[%\r\n]/g, encodeURIComponent)}\n`;
}
