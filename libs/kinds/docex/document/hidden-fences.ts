import type { Finding } from '../../../core/finding.ts';
import type { Fence, Fences } from '../../../repo/markdown/fences.ts';
import { markingOf } from './labels.ts';

const UNPARSED = {
  rule: 'unparsed-fence',
  message: 'This looks like a fence but is not one, so it was not checked.',
  advice: 'Check its indentation, and that the comments and HTML above it are closed.',
};

const UNCLOSED = {
  rule: 'unclosed-fence',
  message: 'This fence seems not to be closed, so it takes in what follows.',
  advice: 'Close it, or give it a longer marker if it is meant to hold another fence.',
};

const SWALLOWED = {
  rule: 'unparsed-fence',
  message: 'This runnable fence lies inside an earlier fence that was not closed, so it was not run.',
  advice: 'Close the earlier fence, or give it a longer marker if it is meant to show this one.',
};

/** Finds the slips in the Markdown that hide a fence. Hiding a runnable one is an error, and any other is a warning. */
export function hiddenFences({ fences, strayLines }: Fences, text: string, file: string): Finding[] {
  const unclosed = fences.filter(
    (fence) => fence.margin === undefined && (!fence.closed || openingsIn(fence).length > 0),
  );
  if (strayLines.length + unclosed.length === 0) return [];
  const lines = text.split('\n');
  const isRunnable = (line: number): boolean => saysRunnable(lines, line);
  return [
    ...strayLines.map((line): Finding => ({ ...UNPARSED, level: isRunnable(line) ? 'error' : 'warn', file, line })),
    ...unclosed.map(({ line }): Finding => ({ ...UNCLOSED, level: 'warn', file, line })),
    ...unclosed
      .flatMap(openingsIn)
      .filter(isRunnable)
      .map((line): Finding => ({ ...SWALLOWED, level: 'error', file, line })),
  ];
}

/** The lines inside a fence that look like the start of another one, which its marker is too short to hold. */
function openingsIn({ code, marker, closed, line }: Fence): number[] {
  if (closed && !code.includes(marker)) return [];
  const opens = (text: string): boolean =>
    closed ? text.trimStart().startsWith(marker) && /\w/.test(text) : /^\s*(?:```|~~~)/.test(text);
  return code.split('\n').flatMap((text, index) => (opens(text) ? line + index + 1 : []));
}

function saysRunnable(lines: readonly string[], line: number): boolean {
  const info = (lines[line - 1] ?? '').replace(/^[^`~]*[`~]+/, '');
  const above = lines.slice(Math.max(line - 3, 0), line - 1).findLast((text) => text.trim() !== '') ?? '';
  const comment = /(?:<!--|\{\s?\/\*)\s*(docex.*?)(?:-->|\*\/)/i.exec(above)?.[1] ?? '';
  return markingOf({ info, comments: [comment] }).labels.includes('runnable');
}
