import type { Colours } from '../../report/colours.ts';
import { findingText, printable } from '../../report/finding-text.ts';
import type { GateData } from './data.ts';

const RULER = '─'.repeat(50);
const MOST_FINDINGS_OF_A_RULE = 20;

/** The terminal summary, laid out as `openlogos verify` prints it. */
export function summaryText(data: GateData, colours: Colours): string {
  const { summary, failed_cases: failed, uncovered_cases: uncovered, manual_cases: manual, gate } = data;
  const { defined_count: defined, executed_count: executed, passed_count: passed } = summary;
  const kinds = summary.ut_count + summary.st_count > 0 ? ` (${summary.ut_count} UT + ${summary.st_count} ST)` : '';
  const width = Math.max(2, String(Math.max(passed, summary.failed_count, summary.skipped_count)).length);
  const aligned = (count: number): string => String(count).padStart(width);
  const blocks = [
    [
      RULER,
      '📊 Results Summary',
      RULER,
      `  Total defined:  ${defined} cases${kinds}`,
      `  Total executed: ${executed} cases`,
      `  ✅ Passed:      ${aligned(passed)}`,
      `  ❌ Failed:      ${aligned(summary.failed_count)}`,
      `  ⏭️  Skipped:     ${aligned(summary.skipped_count)}`,
      RULER,
      `  Coverage:  ${summary.coverage_pct}%  (${defined - summary.uncovered_count}/${defined})`,
      `  Pass rate: ${summary.pass_rate_pct}%  (${passed}/${executed})`,
      RULER,
    ],
    listed(
      '❌ Failed cases:',
      failed.map(({ id, error }) => `${id}  ${error.split('\n', 1)[0]}`.trim()),
    ),
    listed(`⚠️  Uncovered cases (${uncovered.length}):`, uncovered),
    listed(`🖐️  Manual cases, not judged (${manual.length}):`, manual),
    listed('📋 Design-time Coverage (Layer 1)', checklistLines(data)),
    listed('🔗 Acceptance Criteria Traceability (Layer 3)', traceLines(data)),
    data.sandbox.status === 'skipped' ? [] : [`🔒 Sandbox: ${data.sandbox.status} (isolation: ${data.sandbox.method})`],
    findingLines(data, colours),
    data.pre_run.suggestions.length > 0 ? [...data.pre_run.diagnostics, ...data.pre_run.suggestions] : [],
    [`${gate.result === 'PASS' ? '✅' : '❌'} Gate 3.5: ${gate.result}`],
    [`📄 Report: ${printable(data.report_path)}`],
  ];
  return `${blocks.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n')}\n`;
}

function listed(title: string, lines: readonly string[]): string[] {
  // A CI runner would obey a line that starts with two colons.
  return lines.length > 0 ? [title, ...lines.map((line) => `  ${printable(line).replace(/^\s*::/, '\\::')}`)] : [];
}

function checklistLines({ checklist: { total, checked, unchecked_items: open } }: GateData): string[] {
  if (total === 0) return ['Checklist: skipped (none found)'];
  return [
    `Checklist: ${checked}/${total} assertions confirmed`,
    ...open.map(({ text, file }) => `❌ ${text}  (${file})`),
  ];
}

function traceLines({ ac_trace: trace }: GateData): string[] {
  if (trace.total === 0) return ['AC traceability: skipped (none found)'];
  const others = [...trace.failed_criteria, ...trace.skipped_criteria, ...trace.manual_criteria];
  return [
    `AC traceability: ${trace.passed}/${trace.total} criteria passed`,
    ...others.map(({ ac_id, status, description }) => `${ac_id}  ${status}  ${description}`),
  ];
}

function findingLines({ findings }: GateData, colours: Colours): string[] {
  const counts = new Map<string, number>();
  const shown = findings.filter(({ id }) => {
    counts.set(id, (counts.get(id) ?? 0) + 1);
    return (counts.get(id) ?? 0) <= MOST_FINDINGS_OF_A_RULE;
  });
  const rest = findings.length - shown.length;
  return [
    ...shown.map((row) => findingText({ ...row, rule: row.id }, colours)),
    ...(rest > 0 ? [`… and ${rest} more, which the report lists.`] : []),
  ];
}
