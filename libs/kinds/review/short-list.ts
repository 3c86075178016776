const MOST_NAMED = 3;

/** "a.ts, b.ts, c.ts and 4 more". */
export function shortList(names: readonly string[]): string {
  const rest = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}
