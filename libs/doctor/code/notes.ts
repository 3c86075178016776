import { Lines } from '../../syntax/lines.ts';
import type { Signal } from './signal.ts';

// Comments, decorators and attributes, in all four languages.
const PREAMBLE = /^\s*(?:\/\/|\/\*|\*|#|@|$)/;
const TRAILING_COMMENT = /(?:\/\/|\/\*|#(?![[\d]))[^\n]{0,80}FLAKY/;
const LONGEST_LINE = 1000;
const MOST_LINES_ABOVE = 20;

/** Gives each skip the note in its reason, on its line, or above it or its test. A note serves one skip. */
export function withNotes(signals: Signal[], text: string): Signal[] {
  if (!text.includes('FLAKY')) return signals;
  const lines = new Lines(text);
  const taken = new Set<number>();
  const above = (line: number): number | undefined => {
    for (let at = line - 1; at >= Math.max(line - MOST_LINES_ABOVE, 1); at -= 1) {
      if (!PREAMBLE.test(lines.textOf(at))) return undefined;
      if (lines.textOf(at).includes('FLAKY')) return at;
    }
    return undefined;
  };
  return signals.map((signal) => {
    const { skip, line } = signal;
    if (!skip || skip.conditional) return signal;
    if (skip.reason.includes('FLAKY')) return { ...signal, skip: { ...skip, note: noteIn(skip.reason) } };
    const places = [
      TRAILING_COMMENT.test(lines.textOf(line).slice(0, LONGEST_LINE)) && line,
      above(line),
      skip.testLine && above(skip.testLine),
    ];
    const place = places.find((candidate) => candidate && !taken.has(candidate));
    if (!place) return signal;
    taken.add(place);
    return { ...signal, skip: { ...skip, note: noteIn(lines.textOf(place)) } };
  });
}

function noteIn(text: string): string {
  return text.slice(text.indexOf('FLAKY')).slice(0, 300);
}
