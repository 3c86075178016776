/** Parts a list into what it names and what its `!pattern` entries leave out, without the `!`. */
export function splitNegations(patterns: readonly string[]): { include: string[]; exclude: string[] } {
  return {
    include: patterns.filter((pattern) => !pattern.startsWith('!')),
    exclude: patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1)),
  };
}

/** Any pattern may name a folder, and then stands for all that it holds too. */
export function withContents(patterns: readonly string[]): string[] {
  return patterns.flatMap((pattern) => [pattern, `${pattern}/**`]);
}
