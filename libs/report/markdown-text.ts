import { startOf } from '../core/start-of.ts';
import { withCodeSpans } from './code-spans.ts';
import { printable } from './finding-text.ts';

// This is the only file of the library that a kind may import.
export { printable };

// Hosts turn these into mentions, links, issue references, emoji or formulas, whatever their backslashes say.
const ACTIVE_WORD = /[@$]|#\d|\bgh-\d|:\/\/|www\.|:[\w+-]{1,40}:/i;
const LONGEST_TEXT = 500;

/** Users' text as one line of Markdown that shows as it was written. */
export function markdownText(text: string): string {
  return escaped(oneLine(text));
}

export function markdownAdvice(advice: string): string {
  return withCodeSpans(oneLine(advice), escaped, codeSpan).join('');
}

export function markdownCode(text: string): string {
  return codeSpan(oneLine(text) || ' ');
}

/** The cells must be Markdown already. */
export function tableRow(cells: readonly string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
}

/** The lines must be printable already. */
export function codeBlock(language: string, lines: readonly string[]): string[] {
  const fence = backticksAround(lines.join('\n'), 3);
  return [fence + language, ...lines, fence];
}

function escaped(line: string): string {
  return line.replace(/\S+/g, (word) =>
    ACTIVE_WORD.test(word) ? codeSpan(word) : word.replace(/[\\`*_[\]<>&~]/g, '\\$&'),
  );
}

function codeSpan(text: string): string {
  const fence = backticksAround(text, 1);
  const padding = text.includes('`') ? ' ' : '';
  return fence + padding + text + padding + fence;
}

function backticksAround(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

function oneLine(text: string): string {
  const line = printable(text.replace(/\s+/g, ' ')).trim();
  return line.length > LONGEST_TEXT ? `${startOf(line, LONGEST_TEXT)}…` : line;
}
