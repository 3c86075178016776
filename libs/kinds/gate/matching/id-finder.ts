import type { CaseIds } from '../../../repo/specs/case-ids.ts';
import { squashed } from './words.ts';

const SEPARATOR = /[^\p{L}\p{N}]+/gu;
// Words end at other characters, and at the humps of camel case: `testUtS0101Accepts` has test, Ut, S0101 and Accepts.
const WORD =
  /[A-Z]?[a-z0-9]+(?:[A-Z](?![A-Za-z0-9]))?|[A-Z]+(?![a-z])[0-9]*(?:(?<=[0-9])(?:[a-z][a-z0-9]*|[A-Z](?![A-Za-z0-9])))?/g;
const MORE_OF_THE_ID = /[.-]\d/y;
const CLASSIC_ID = /(?<![A-Za-z0-9])(?:UT|ST)[-_]S\d{2,3}[-_]\d{2,3}(?![A-Za-z0-9])/gi;

/**
 * Finds the defined IDs in a test's name, however the language makes it spell them: `UT-S01-01`, `test_ut_s01_01_x`,
 * `TestUT_S01_01` or `testUtS0101`. Only whole words count, so `test_logout_s01_02` is not UT-S01-02.
 */
export class IdFinder {
  readonly #ids: CaseIds;
  /** By their letters and digits alone, in lower case. */
  readonly #defined = new Map<string, string[]>();
  readonly #initials = new Set<string>();
  #longest = 0;

  constructor(defined: Iterable<string>, ids: CaseIds) {
    this.#ids = ids;
    for (const id of defined) {
      const key = squashed(id);
      this.#defined.set(key, this.#defined.get(key)?.concat(id) ?? [id]);
      this.#initials.add(key.slice(0, 1)).add(key.slice(0, 2));
      this.#longest = Math.max(this.#longest, key.length);
    }
  }

  definedIn(label: string): string[] {
    const words: RegExpExecArray[] = [];
    for (let word; (word = WORD.exec(label));) words.push(word);
    const found: string[] = [];
    for (let first = 0; first < words.length; first += 1) {
      const start = words[first]?.index ?? 0;
      let key = '';
      let end = start;
      let longest: string[] = [];
      for (let next = first, word; (word = words[next]) && word.index - end <= 1; next += 1) {
        key += word[0].toLowerCase();
        end = word.index + word[0].length;
        if (key.length > this.#longest || !this.#initials.has(key.slice(0, 2))) break;
        const matching = this.#defined.get(key)?.filter((id) => isSpeltAs(id, label, start, end));
        if (matching?.length) longest = matching;
      }
      // Two IDs can share a spelling without separators, and then it stands for neither.
      if (longest.length === 1) found.push(...longest);
    }
    return found;
  }

  /** What is certainly meant as an ID, and is not defined. */
  unknownIn(label: string): string[] {
    const written = this.#ids.isCustom ? this.#ids.mentioned(label) : (label.match(CLASSIC_ID) ?? []);
    return written
      .filter((id) => !this.#defined.has(squashed(id)))
      .map((id) => (this.#ids.isCustom ? id : id.toUpperCase().replaceAll('_', '-')));
  }
}

/** The text may leave out an ID's separators, but may add none: `UT-S01-01[1]` is not UT-S01-011. */
function isSpeltAs(id: string, label: string, start: number, end: number): boolean {
  const text = label.slice(start, end);
  MORE_OF_THE_ID.lastIndex = end;
  // pytest joins a test's parameters with hyphens.
  if (text.includes('-') && MORE_OF_THE_ID.test(label) && !label.endsWith(']')) return false;
  if (text === id) return true;
  const breaks = new Set(breaksIn(id));
  return breaksIn(text).every((offset) => breaks.has(offset));
}

/** How many letters and digits come before each separator. */
function breaksIn(text: string): number[] {
  let offset = 0;
  return text.split(SEPARATOR).map((part) => (offset += part.length));
}
