import { distance } from 'fastest-levenshtein';

/** The candidate that `word` most likely misspells, if any is close. */
export function nearMiss(word: string, candidates: readonly string[]): string | undefined {
  const limit = word.length > 4 ? 2 : 1;
  return candidates
    .filter((candidate) => Math.abs(candidate.length - word.length) <= limit)
    .map((candidate) => ({ candidate, edits: distance(word.toLowerCase(), candidate.toLowerCase()) }))
    .filter(({ edits }) => edits <= limit)
    .sort((a, b) => a.edits - b.edits)[0]?.candidate;
}
