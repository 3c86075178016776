import type { Level } from '../core/finding.ts';
import { NO_COLOURS } from './colours.ts';
import { evidence, printable } from './finding-text.ts';
import { shownRows, type JoinedTable } from './joined-tables.ts';
import { abridge } from './line-diff.ts';
import { placeOf, type ListedFinding } from './listed-findings.ts';
import { codeBlock, markdownAdvice, markdownCode, markdownText, tableRow } from './markdown-text.ts';

export const LEVEL_MARKS: Record<Level, string> = { ok: '✅', info: '➖', warn: '⚠️', error: '❌' };

const MOST_ROWS = 50;

/** A list item with the place, the message, the diff or the output, and the remedy or the waiver's reason. */
export function findingItem(finding: ListedFinding): string {
  const { advice, rule, standing, expected, waiver } = finding;
  const [message = '', ...details] = finding.message.split('\n');
  const tags = `${markdownCode(rule)}${standing === 'new' ? ', **new**' : ''}`;
  // A line that has no sign gets a bar, because CI runners obey an indented `::error::`.
  const lines = [
    ...abridge(details).map((line) => `│ ${printable(line)}`),
    ...evidence(finding, NO_COLOURS).map((line) => (expected === undefined ? `│ ${line}` : line.replace(/^ /, '│'))),
  ];
  const head = `- ${markdownCode(placeOf(finding))} ${markdownText(message)} (${tags})`;
  const last = waiver ? [`**Reason given:** ${markdownText(waiver)}`] : advice ? [`→ ${markdownAdvice(advice)}`] : [];
  if (lines.length === 0) return [head, ...last].join('<br>');
  return [head, ...codeBlock(expected === undefined ? 'text' : 'diff', lines), ...last].join('\n  ');
}

export function tableBlock(table: JoinedTable, room: number): string {
  const { title, columns, rows, isPartial } = table;
  const lines = shownRows(table, MOST_ROWS).map(({ level, cells }) =>
    tableRow([LEVEL_MARKS[level], ...cells.map(markdownText)]),
  );
  const body = `${tableHead(['', ...columns.map(markdownText)])}\n${within(room, lines, rows.length)}`;
  // The title is not users' text: a kind gives it.
  return folded(`${title} (${rows.length}${isPartial ? ', partial' : ''})`, body);
}

export function tableHead(columns: readonly string[]): string {
  return `${tableRow(columns)}\n${tableRow(columns.map(() => '---'))}`;
}

export function openList(title: string, items: readonly string[], room: number): string {
  return items.length > 0 ? `### ${title} (${items.length})\n\n${within(room, items)}` : '';
}

export function foldedList(title: string, items: readonly string[], room: number): string {
  return items.length > 0 ? folded(`${title} (${items.length})`, within(room, items)) : '';
}

/** The items that fit in `room` characters, one to a line, and a count of the rest. */
export function within(room: number, items: readonly string[], total = items.length): string {
  const kept: string[] = [];
  for (const item of items) {
    // An item that is too long may still fit without its diff, which is indented.
    const fitting = [item, ...item.split('\n  ', 1)].find((text) => text.length < room);
    if (fitting === undefined) continue;
    room -= fitting.length + 1;
    kept.push(fitting);
  }
  const rest = total - kept.length;
  return kept.join('\n') + (rest > 0 ? `\n\n… and ${rest} more.` : '');
}

function folded(title: string, body: string): string {
  return `<details><summary>${title}</summary>\n\n${body}\n\n</details>`;
}
