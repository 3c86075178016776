import type { Case } from '../../../repo/specs/model.ts';
import { squashed, wordsIn } from './words.ts';

/** A title this long is unlikely to appear in a test's name by chance. */
const DISTINCTIVE_WORDS = 3;
// What runners put between the names of suites, rules, scenarios and examples.
const OPENS_A_PART =
  /(?:^|[>›»:/|[(“"'：.]|\s[-–—]\s)[^\p{L}\p{N}]*(?:(?:test|it|should|scenario)[^\p{L}\p{N}]*){0,2}$/iu;
const CLOSES_A_PART = /^[^\p{L}\p{N}]*(?:$|[›»:/|[\]()”"'#@]|\s[-–—>]|_\d+$)/u;

/** Where the words of a title stand in a text. */
interface Sighting {
  text: string;
  before: string;
  after: string;
  isLong: boolean;
  /** The text says "Scenario:" before them. */
  isLabelled: boolean;
}

/** Finds scenarios by their titles in a test's name or comment. */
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
  find(written: string, isLabelled = false): Case[][] {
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
        const sighting = { text, before, after, isLong: last - first + 1 >= DISTINCTIVE_WORDS, isLabelled };
        const cases = [...titled].filter((defined) => isMeant(defined, sighting));
        if (cases.length > 0) longest = { cases, last };
      }
      if (longest) found.push(longest.cases);
      first = longest?.last ?? first;
    }
    return found;
  }
}

/**
 * A title counts as a whole part of a name, as "Login" is in "Auth > Login" and is not in "Login fails". Tests that know
 * nothing of an OpenSpec scenario use its words by chance, so there the spelling or the suite must show that it is meant.
 */
function isMeant({ id, feature, group = '' }: Case, { text, before, after, isLong, isLabelled }: Sighting): boolean {
  // jest and mocha put only a space between a suite's name and the test's.
  const followsOwnSuite = [feature.name, group].some(
    (name) => name !== '' && squashed(before).endsWith(squashed(name)),
  );
  const isWholePart = (OPENS_A_PART.test(before) || followsOwnSuite) && CLOSES_A_PART.test(after);
  if (feature.format === 'gherkin' || isLabelled) return isWholePart;
  const isQuoted = text.includes(id);
  const isFunctionName = !/\s/.test(text);
  return isLong ? isWholePart || isQuoted : isWholePart && (isQuoted || followsOwnSuite || isFunctionName);
}
