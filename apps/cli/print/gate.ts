import type { Colours } from '../../../libs/report/colours.ts';
import { findingText, printable } from '../../../libs/report/finding-text.ts';
import type { GateData } from '../../../libs/kinds/gate/index.ts';

const RULER = '─'.repeat(50);
const MOST_LISTED = 20;

export function announcement({ specs, results }: { specs: string[]; results: string[] }): string {
  const read = [
    `Reading test results: ${results.join(', ') || 'the outputs of "dependsOn"'}`,
    `Reading test cases: ${specs.join(', ')}`,
  ];
  return `🔍 Test Verification\n\n${read.map(printable).join('\n')}\n\n`;
}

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
    listed('🧭 Features', featureLines(data)),
    listed(`⚠️  Uncovered cases (${uncovered.length}):`, shortened(uncovered, data)),
    listed(`🖐️  Manual cases, not judged (${manual.length}):`, shortened(manual, data)),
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

function featureLines({ features }: GateData): string[] {
  return features.map(({ feature, proved, failing, skipped, untested }) => {
    const counts = Object.entries({ proved, failing, skipped, untested }).filter(([, { length }]) => length > 0);
    return `${feature}: ${counts.map(([state, { length }]) => `${length} ${state}`).join(', ') || 'manual'}`;
  });
}

/** Specs that are new to the gate leave hundreds of gaps, which the map of features sums up. */
function shortened(lines: readonly string[], { features }: GateData): readonly string[] {
  if (features.length === 0 || lines.length <= MOST_LISTED) return lines;
  return [...lines.slice(0, MOST_LISTED), `… and ${lines.length - MOST_LISTED} more, which the report lists.`];
}

function checklistLines(data: GateData): string[] {
  const { total, checked, unchecked_items: open } = data.checklist;
  if (total === 0) return ['Checklist: skipped (none found)'];
  return [
    `Checklist: ${checked}/${total} assertions confirmed`,
    ...shortened(
      open.map(({ text, file }) => `❌ ${text}  (${file})`),
      data,
    ),
  ];
}

function traceLines({ ac_trace: trace }: GateData): string[] {
  if (trace.total === 0) return ['AC traceability: skipped (none found)'];
  const others = [...trace.failed_criteria, ...trace.manual_criteria];
  return [
    `AC traceability: ${trace.passed}/${trace.total} criteria passed`,
    ...others.map(({ ac_id, status, description }) => `${ac_id}  ${status}  ${description}`),
  ];
}

function findingLines({ findings }: GateData, colours: Colours): string[] {
  const counts = new Map<string, number>();
  const shown = findings.filter(({ id }) => {
    counts.set(id, (counts.get(id) ?? 0) + 1);
    return (counts.get(id) ?? 0) <= MOST_LISTED;
  });
  const rest = findings.length - shown.length;
  return [
    ...shown.map((row) => findingText({ ...row, rule: row.id }, colours)),
    ...(rest > 0 ? [`… and ${rest} more, which the report lists.`] : []),
  ];
}
