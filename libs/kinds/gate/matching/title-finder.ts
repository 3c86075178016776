import type { Case } from '../../../repo/specs/model.ts';
import { squashed, wordsIn } from './words.ts';

/** A title this long is unlikely to appear in a test's name by chance. */
const DISTINCTIVE_WORDS = 3;
// What runners put between the names of suites, rules, scenarios and examples.
const OPENS_A_PART =
  /(?:^|[>›»:/|[(“"'：.]|\s[-–—])[^\p{L}\p{N}]*(?:(?:test|it|should|scenario)[^\p{L}\p{N}]*){0,2}$/iu;
const CLOSES_A_PART = /^[^\p{L}\p{N}]*(?:$|[›»:/|[\]()”"'#@]|\s[-–—>]|_\d+$)/u;

/**
 * Finds scenarios by their titles in a test's name. A title counts as a whole part of the name, whatever its letter
 * case and punctuation: "Login" is in "Auth > login", and not in "Login fails". A longer OpenSpec title also counts
 * among other words when it is quoted exactly, which "should throw when schema not found" does not do.
 */
export class TitleFinder {
  readonly #cases = new Map<string, Set<Case>>();
  readonly #openings = new Set<string>();
  #longest = 0;

  /** `mask` hides secrets in titles as they are hidden in the names of tests. */
  constructor(cases: readonly Case[], mask: (text: string) => string) {
    for (const defined of cases) {
      for (const title of [defined.id, ...(defined.examples ?? [])]) {
        const key = squashed(mask(title).normalize());
        this.#cases.set(key, (this.#cases.get(key) ?? new Set()).add(defined));
        this.#openings.add(key.slice(0, 1)).add(key.slice(0, 2)).add(key.slice(0, 3));
        this.#longest = Math.max(this.#longest, key.length);
      }
    }
  }

  /** For each title in the text, the cases that have it. Where titles overlap, the longest counts. */
  find(written: string, isWhole = false): Case[][] {
    const text = written.normalize();
    const words = this.#cases.size > 0 ? wordsIn(text) : [];
    const found: Case[][] = [];
    for (let first = 0; first < words.length; first += 1) {
      let key = '';
      let longest: { cases: Case[]; last: number } | undefined;
      for (let last = first, word; (word = words[last]) && key.length < this.#longest; last += 1) {
        key += word.text;
        if (!this.#openings.has(key.slice(0, 3))) break;
        const titled = this.#cases.get(key);
        if (!titled) continue;
        const [before, after] = [text.slice(0, words[first]?.start), text.slice(word.end)];
        const mayBeQuoted = !isWhole && last - first + 1 >= DISTINCTIVE_WORDS;
        const isQuoted = ({ id, feature }: Case): boolean => mayBeQuoted && feature.format === 'openspec' && text.includes(id);
        const cases = [...titled].filter((defined) => isQuoted(defined) || isWholePart(defined, before, after));
        if (cases.length > 0) longest = { cases, last };
      }
      if (longest) found.push(longest.cases);
      first = longest?.last ?? first;
    }
    return found;
  }
}

function isWholePart({ feature, group = '' }: Case, before: string, after: string): boolean {
  // jest and mocha put only a space between a suite's name and the test's.
  const followsOwnSuite = [feature.name, group].some(
    (name) => name !== '' && squashed(before).endsWith(squashed(name)),
  );
  return (OPENS_A_PART.test(before) || followsOwnSuite) && CLOSES_A_PART.test(after);
}
