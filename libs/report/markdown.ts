import { groupBy } from '../core/collections.ts';
import { verdictOf } from '../core/exit-code.ts';
import type { Level } from '../core/finding.ts';
import type { Run } from '../core/result.ts';
import { NO_COLOURS } from './colours.ts';
import { evidence } from './finding-text.ts';
import { joinedTables, shownRows, type JoinedTable } from './joined-tables.ts';
import { kindRuns } from './kind-runs.ts';
import { listedFindings, placeOf, type ListedFinding } from './listed-findings.ts';
import { codeBlock, markdownAdvice, markdownCode, markdownText, tableRow } from './markdown-text.ts';
import { VERDICT_LEVELS, checkCounts, examinedCounts, headline, ratchetLine } from './totals.ts';

/** A GitHub comment holds 65,536 characters. These shares, and the few fixed lines, stay under that. */
const ROOM = { errors: 28_000, warnings: 8_000, fixed: 2_000, notRun: 3_000, notes: 2_000, tables: 16_000 };
const MOST_ROWS = 50;
const LEVEL_MARKS: Record<Level, string> = { ok: '✅', info: '➖', warn: '⚠️', error: '❌' };

/** For a job's summary or a pull request's comment: errors in the open, the rest folded. */
export function markdownReport(run: Run): string {
  const byLevel = groupBy(listedFindings(run.results), ({ level }) => level);
  const itemsOf = (level: Level): string[] => (byLevel.get(level) ?? []).map(findingItem);
  const errors = itemsOf('error');
  const notRun = run.notRun.map(({ check, reason }) => `- ${markdownCode(check)}: ${markdownText(reason)}`);
  const notes = run.notes.map((note) => `- Note: ${markdownAdvice(note)}`);
  const tables = joinedTables(run);
  const blocks = [
    `## ${LEVEL_MARKS[VERDICT_LEVELS[verdictOf(run)]]} verigraph: ${headline(run)}`,
    notRun.length > 0 && 'This report is **partial**: it says nothing about the checks that were not run.',
    overview(run),
    ...ratchetLine(run.results),
    errors.length > 0 && `### Errors (${errors.length})\n\n${within(ROOM.errors, errors)}`,
    foldedList('Warnings', itemsOf('warn'), ROOM.warnings),
    foldedList('Fixed', itemsOf('ok'), ROOM.fixed),
    ...tables.map((table) => tableBlock(table, ROOM.tables / tables.length)),
    foldedList('Not run', notRun, ROOM.notRun),
    within(ROOM.notes, notes),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function overview(run: Run): string {
  const rows = [
    ...kindRuns(run).map((part) => [part.kind, checkCounts(part), examinedCounts(part.results)]),
    ...run.notApplicable.map(({ kind, reason }) => [kind, `does not apply: ${reason}`, '']),
  ];
  return [tableHead(['Kind', 'Result', 'Examined']), ...rows.map((row) => tableRow(row.map(markdownText)))].join('\n');
}

function findingItem(finding: ListedFinding): string {
  const { message, advice, rule, standing, expected } = finding;
  const tags = `${markdownCode(rule)}${standing === 'new' ? ', **new**' : ''}`;
  // A bar on every line that has no sign: CI runners obey an indented `::error::`.
  const lines = evidence(finding, NO_COLOURS).map((line) =>
    expected === undefined ? `│ ${line}` : line.replace(/^ /, '│'),
  );
  const head = `- ${markdownCode(placeOf(finding))} ${markdownText(message)} (${tags})`;
  const remedy = advice ? [`→ ${markdownAdvice(advice)}`] : [];
  if (lines.length === 0) return [head, ...remedy].join('<br>');
  return [head, ...codeBlock(expected === undefined ? 'text' : 'diff', lines), ...remedy].join('\n  ');
}

function tableBlock(table: JoinedTable, room: number): string {
  const { title, columns, rows, isPartial } = table;
  const lines = shownRows(table, MOST_ROWS).map(({ level, cells }) =>
    tableRow([LEVEL_MARKS[level], ...cells.map(markdownText)]),
  );
  const body = `${tableHead(['', ...columns.map(markdownText)])}\n${within(room, lines, rows.length)}`;
  // The title is not users' text: a kind gives it.
  return folded(`${title} (${rows.length}${isPartial ? ', partial' : ''})`, body);
}

function tableHead(columns: readonly string[]): string {
  return `${tableRow(columns)}\n${tableRow(columns.map(() => '---'))}`;
}

function foldedList(title: string, items: readonly string[], room: number): string {
  return items.length > 0 ? folded(`${title} (${items.length})`, within(room, items)) : '';
}

function folded(title: string, body: string): string {
  return `<details><summary>${title}</summary>\n\n${body}\n\n</details>`;
}

/** The items that fit, one to a line, and a count of the rest. */
function within(room: number, items: readonly string[], total = items.length): string {
  const kept: string[] = [];
  for (const item of items) {
    if (item.length >= room) continue;
    room -= item.length + 1;
    kept.push(item);
  }
  const rest = total - kept.length;
  return kept.join('\n') + (rest > 0 ? `\n\n… and ${rest} more.` : '');
}
