import { Lines } from '../../../repo/code/lines.ts';
import type { Signal } from './signal.ts';

// Comments, decorators and attributes, in all four languages.
const PREAMBLE = /^\s*(?:\/\/|\/\*|\*|#|@|$)/;
const TRAILING_COMMENT = /(?:\/\/|\/\*|#(?![[\d]))[^\n]{0,80}FLAKY/;
// This also matches a mistyped note, so that it can be reported. It does not match a mention such as "see FLAKY.md".
const NOTE_START = /\bFLAKY\s{0,9}[:：#]/;
const LONGEST_LINE = 1000;
const MOST_LINES_ABOVE = 20;

/** Gives each skip the note in its reason, on its line, or above it or its test. A note serves one skip. */
export function withNotes(signals: Signal[], text: string): Signal[] {
  if (!text.includes('FLAKY')) return signals;
  const lines = new Lines(text);
  const taken = new Set<number>();
  const above = (line: number): number | undefined => {
    for (let at = line - 1, isInComment = false; at >= Math.max(line - MOST_LINES_ABOVE, 1); at -= 1) {
      const content = lines.textOf(at);
      isInComment = (isInComment || content.trimEnd().endsWith('*/')) && !content.includes('/*');
      if (!isInComment && !PREAMBLE.test(content)) return undefined;
      if (NOTE_START.test(content)) return at;
    }
    return undefined;
  };
  return signals.map((signal) => {
    const { skip, line } = signal;
    if (!skip || skip.conditional) return signal;
    if (NOTE_START.test(skip.reason)) return { ...signal, skip: { ...skip, note: noteIn(skip.reason) } };
    const own = lines.textOf(line).slice(0, LONGEST_LINE);
    const places = [
      TRAILING_COMMENT.test(own) && NOTE_START.test(own) && line,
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
  return text.slice(text.search(NOTE_START)).slice(0, 300);
}
