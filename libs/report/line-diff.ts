import { structuredPatch } from 'diff';
import { startOf } from '../core/start-of.ts';

const MOST_LINES = 60;
const LONGEST_LINE = 400;
const MOST_EDITS = 500;

/** Lines that start with `-` (expected), `+` (actual), a space (both) or `…` (left out). Always short. */
export function lineDiff(expected: string, actual: string): string[] {
  const options = { context: 3, maxEditLength: MOST_EDITS };
  const patch = structuredPatch('', '', withNewline(expected), withNewline(actual), '', '', options);
  if (!patch) return [...abridge(marked('-', expected)), ...abridge(marked('+', actual))];
  return abridge(patch.hunks.flatMap(({ lines }, index) => (index > 0 ? ['…', ...lines] : lines)));
}

/** The start and the end of a long text. */
export function abridge(lines: readonly string[]): string[] {
  const half = MOST_LINES / 2;
  const kept =
    lines.length > MOST_LINES
      ? [...lines.slice(0, half), `… ${lines.length - MOST_LINES} more lines`, ...lines.slice(-half)]
      : lines;
  return kept.map((line) => (line.length > LONGEST_LINE ? `${startOf(line, LONGEST_LINE)}…` : line));
}

function marked(mark: string, text: string): string[] {
  return text === ''
    ? []
    : text
        .replace(/\n$/, '')
        .split('\n')
        .map((line) => mark + line);
}

function withNewline(text: string): string {
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}
