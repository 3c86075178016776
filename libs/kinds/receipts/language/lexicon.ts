import { CHINESE, SIMPLIFIED_FORMS } from './chinese.ts';
import { ENGLISH } from './english.ts';
import { JAPANESE } from './japanese.ts';
import { KOREAN } from './korean.ts';
import type { Language, Role } from './roles.ts';

export type Phrases = Partial<Record<Role, readonly string[]>>;
export type Lexicon = ReadonlyMap<string, readonly Role[]>;

const KANA = /[\u3041-\u30FA]/;
const HAN = /[\u4E00-\u9FFF]/;
const HANGUL = /[\uAC00-\uD7A3]/;

/** Looks up the phrases of the languages that a text is written in, and builds no table that it does not need. */
export class Lexicons {
  readonly #packs: readonly Phrases[];
  readonly #built = new Map<string, Lexicon>();

  constructor(packs: readonly Phrases[]) {
    this.#packs = packs;
  }

  for(text: string): Lexicon {
    // Japanese and Chinese share characters but not their meanings, so kana decides between them.
    const isJapanese = KANA.test(text);
    const isChinese = !isJapanese && HAN.test(text);
    const isKorean = HANGUL.test(text);
    const key = [isJapanese, isChinese, isKorean].join();
    const known = this.#built.get(key);
    if (known) return known;

    const lexicon = new Map<string, Role[]>();
    addLanguage(lexicon, ENGLISH, false);
    if (isJapanese || isChinese) addLanguage(lexicon, isJapanese ? JAPANESE : CHINESE, isJapanese);
    if (isKorean) addLanguage(lexicon, KOREAN, false);
    for (const [role, phrases] of this.#packs.flatMap((pack) => Object.entries(pack))) {
      addPhrases(
        lexicon,
        role as Role,
        phrases.map((phrase) => simplified(phrase.normalize('NFKC').trim().toLowerCase())),
      );
    }
    this.#built.set(key, lexicon);
    return lexicon;
  }
}

let forms: Map<string, string> | undefined;

/** Writes traditional Chinese characters in their simplified forms, so that one list of phrases serves both. */
export function simplified(text: string): string {
  if (!HAN.test(text)) return text;
  if (!forms) {
    forms = new Map();
    for (let at = 0; at < SIMPLIFIED_FORMS.length; at += 2)
      forms.set(SIMPLIFIED_FORMS.charAt(at), SIMPLIFIED_FORMS.charAt(at + 1));
  }
  return text.replace(/[\u4E00-\u9FFF]/g, (character) => forms?.get(character) ?? character);
}

function addLanguage(lexicon: Map<string, Role[]>, language: Language, fold: boolean): void {
  for (const [role, list] of Object.entries(language))
    addPhrases(lexicon, role as Role, (fold ? simplified(list) : list).split(/,\s+/));
}

function addPhrases(lexicon: Map<string, Role[]>, role: Role, phrases: readonly string[]): void {
  const alone = [role];
  phrases.forEach((phrase) => lexicon.set(phrase, lexicon.get(phrase)?.concat(role) ?? alone));
}
