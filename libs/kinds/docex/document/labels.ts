import { nearMiss } from '../../../core/near-miss.ts';
import type { Fence } from '../../../repo/markdown/fences.ts';

const LABELS = ['runnable', 'output', 'illustrative', 'parses', 'typechecks'] as const;
const OPTIONS = ['timeout', 'exit', 'match', 'owner', 'outputs', 'save'] as const;

export type Label = (typeof LABELS)[number];
export type OptionName = (typeof OPTIONS)[number];

/** What a fence's info string and its `docex:` comment say, before anything is judged. */
export interface Marking {
  /** In lower case. Empty when the fence names none. */
  language: string;
  /** More than one is a mistake. */
  labels: Label[];
  options: [name: OptionName, value: string][];
  /** A word that almost spells a label or an option. */
  misspelt?: { word: string; meant: string };
}

const LABEL_COMMENT = /^docex\s?:(?!\s*setup\b)/i;
// A quote or bracket that is never closed takes the rest of the line, so no part is scanned twice.
const WORD = /\[[^\]]*\]?|(?:[^\s{}[,"'=]|=[ \t]?"[^"]*"?|=[ \t]?'[^']*'?|=\{[^}]*\}?|=)+|"[^"]*"?/g;

export function markingOf({ info, comments }: Pick<Fence, 'info' | 'comments'>): Marking {
  const words = wordsOf(info);
  const languageAt = words.findIndex(
    (word, index) => (index === 0 || word.startsWith('.')) && /^\.?[a-z][^=:]*(?::|$)/i.test(word) && !labelNamed(word),
  );
  // VitePress glues `:line-numbers` to the language.
  const language = plain(words[languageAt] ?? '').replace(/:.*/s, '');
  const commented = comments.flatMap((comment) => (LABEL_COMMENT.test(comment) ? wordsOf(comment).slice(1) : []));
  const marking: Marking = { language, labels: [], options: [] };
  for (const word of [...words.filter((_, index) => index !== languageAt), ...commented]) readWord(word, marking);
  if (marking.labels.length === 0 && !marking.misspelt) noteMisspelling(language, LABELS.slice(0, 3), marking);
  return marking;
}

function wordsOf(text: string): string[] {
  return text.replace(/^docex\s?:/i, 'docex ').match(WORD) ?? [];
}

function readWord(word: string, marking: Marking): void {
  const equals = word.indexOf('=');
  const name = plain(equals === -1 ? word : word.slice(0, equals));
  const label = labelNamed(word);
  const option = OPTIONS.find((known) => known === name);
  if (label && !marking.labels.includes(label)) marking.labels.push(label);
  else if (option) marking.options.push([option, equals === -1 ? '' : unquoted(word.slice(equals + 1))]);
  else if (!label) noteMisspelling(name, equals === -1 ? LABELS : ['timeout', 'owner'], marking);
}

function noteMisspelling(word: string, candidates: readonly string[], marking: Marking): void {
  const meant = nearMiss(word, candidates);
  if (meant) marking.misspelt ??= { word, meant };
}

function labelNamed(word: string): Label | undefined {
  return LABELS.find((label) => label === plain(word));
}

function plain(word: string): string {
  return word.replace(/^\./, '').toLowerCase();
}

function unquoted(value: string): string {
  return value.replace(/^\s?["'{]|["'}]$/g, '').trim();
}
