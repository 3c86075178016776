import { lineAt } from '../../../repo/files/read.ts';

/** The first line that holds the word, for settings whose reader keeps no positions. */
export function lineOfWord(text: string, word: string): number | undefined {
  const offset = text.indexOf(word);
  return offset === -1 ? undefined : lineAt(text, offset);
}
