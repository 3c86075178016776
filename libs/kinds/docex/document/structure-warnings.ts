import type { Finding } from '../../../core/finding.ts';
import type { Fence, Fences } from '../../../repo/markdown/fences.ts';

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

/** Places where a slip in the Markdown may hide an example. */
export function structureWarnings({ fences, strayLines }: Fences, file: string): Finding[] {
  const unclosed = fences.filter((fence) => !fence.closed || holdsAnOpening(fence));
  return [
    ...strayLines.map((line): Finding => ({ ...UNPARSED, level: 'warn', file, line })),
    ...unclosed.map(({ line }): Finding => ({ ...UNCLOSED, level: 'warn', file, line })),
  ];
}

function holdsAnOpening({ code, marker }: Fence): boolean {
  return code.includes(marker) && code.split('\n').some((line) => line.startsWith(marker) && /\w/.test(line));
}
