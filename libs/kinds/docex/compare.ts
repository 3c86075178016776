import type { MatchMode } from './document/options.ts';

const WILDCARD = '...';
const ESCAPE = '\u001B';
const BELL = '\u0007';
// Colours and cursor moves, character set choices, and titles and links.
const TERMINAL_CODE = new RegExp(
  `${ESCAPE}(?:\\[[0-?]*[ -/]*[@-~]|[()][0-9A-B]|\\][^${ESCAPE}${BELL}\\n]*(?:${BELL}|${ESCAPE}\\\\))`,
  'g',
);

/** Output as a reader sees it: no terminal codes, carriage returns or trailing white space. */
export function visibleLines(text: string): string[] {
  return text
    .replace(TERMINAL_CODE, '')
    .replaceAll('\r', '')
    .split('\n')
    .map((line) => line.trimEnd());
}

export function normalise(text: string): string {
  return visibleLines(text).filter(Boolean).join('\n');
}

export function matches(expected: string, actual: string, mode: MatchMode): boolean {
  const wanted = normalise(expected);
  const got = normalise(actual);
  if (mode === 'wildcard') return matchesWildcards(wanted, got);
  return mode === 'contains' ? got.includes(wanted) : got === wanted;
}

export function checksNothing(expected: string, mode: MatchMode): boolean {
  const wanted = normalise(expected);
  if (mode === 'wildcard') return wanted !== '' && wanted.replaceAll(WILDCARD, '').trim() === '';
  return mode === 'contains' && wanted === '';
}

/** `...` alone on a line stands for any lines, or none. Elsewhere it stands for any text within its line. */
function matchesWildcards(wanted: string, got: string): boolean {
  const groups: string[][][] = [[]];
  for (const line of wanted === '' ? [] : wanted.split('\n')) {
    if (line.trim() === WILDCARD) groups.push([]);
    else groups.at(-1)?.push(line.split(WILDCARD));
  }
  const lines = got === '' ? [] : got.split('\n');
  const misfitAt = (group: string[][], start: number): number =>
    group.findIndex((pieces, offset) => !matchesLine(pieces, lines[start + offset] ?? ''));
  const fitsAt = (group: string[][], start: number): boolean => misfitAt(group, start) === -1;
  return inSequence(groups, lines.length, fitsAt, (group, from) => {
    // The line that failed last is tried first, or repetitive output would be compared in full at every place.
    for (let start = from, misfit = 0; start + group.length <= lines.length; start += 1) {
      if (group.length > 0 && !matchesLine(group[misfit] ?? [], lines[start + misfit] ?? '')) continue;
      misfit = misfitAt(group, start);
      if (misfit === -1) return start;
    }
    return -1;
  });
}

function matchesLine(pieces: readonly string[], line: string): boolean {
  return inSequence(
    pieces,
    line.length,
    (piece, start) => line.startsWith(piece, start),
    (piece, from) => line.indexOf(piece, from),
  );
}

/** Pieces with wildcards between them. The earliest place for each is always the best, so nothing is retried. */
function inSequence<Piece extends { length: number }>(
  pieces: readonly Piece[],
  length: number,
  fitsAt: (piece: Piece, start: number) => boolean,
  find: (piece: Piece, from: number) => number,
): boolean {
  let position = 0;
  for (const [index, piece] of pieces.entries()) {
    const isLast = index === pieces.length - 1;
    const start = index === 0 ? 0 : isLast ? length - piece.length : find(piece, position);
    if (start < position || start + piece.length > length || !fitsAt(piece, start)) return false;
    position = start + piece.length;
  }
  return position === length;
}
