/** Replaces a part of a text. With `start` equal to `end` it inserts. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** The edits must not overlap. Those that start at the same place apply in the order given. */
export function applyEdits(source: string, edits: readonly Edit[]): string {
  let position = 0;
  const pieces = edits
    .toSorted((a, b) => a.start - b.start)
    .map(({ start, end, text }) => {
      const before = source.slice(position, start);
      position = Math.max(position, end);
      return before + text;
    });
  return pieces.join('') + source.slice(position);
}

export function insertion(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}
