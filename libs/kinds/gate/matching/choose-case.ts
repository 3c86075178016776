import { posix } from 'node:path';
import { memoised } from '../../../core/collections.ts';
import { uniqueName, type Case, type Feature, type Specs } from '../../../repo/specs/model.ts';
import type { Reference } from './references.ts';
import { phrase, squashed } from './words.ts';

/** What says where a test belongs. */
export interface TestPlace {
  /** Its comments and names, and then the top of its file. They may name a feature outright. */
  statements: string[];
  /** Its file, class and suites. */
  containers: string[];
  /** Its source file where that is known, and then its file of results. */
  paths: string[];
  name: string;
}

const FEATURE_TAG =
  /\bFeature\**[:：]\**\s*([\p{L}\p{N}][\p{L}\p{N}_-]*(?: [\p{L}\p{N}]+)*)|(?<![\w-])(\d{3}-[a-z][a-z\d-]*)\/[A-Z]/gu;
const FEATURE_NUMBER = /\b(?:spec|feature)s?[ /_#:-]{0,2}(\d{3})(?!\d)|(?<![\w-])(\d{3})[ /:-]N?FR-/gi;
const SPEC_FOLDER = /(?:^|\/)(?:specs?|\.kiro|openspec|features|docs?|tests?|logos|src)\/.*|\/?[^/]*$/;

/** Decides which case a test means, when its ID or title could belong to several specs, or to another feature. */
export class CaseChooser {
  readonly #specs: Specs;
  #features: Feature[] | undefined;
  readonly #named = new Map<string, Feature[] | undefined>();
  readonly #phrases = new Map<string, string>();

  constructor(specs: Specs) {
    this.#specs = specs;
  }

  /** The cases that the test is for, or, when that is not clear, those that it might be for. */
  choose({ candidates, text }: Reference, place: () => TestPlace): { cases: readonly Case[]; isClear: boolean } {
    const [first] = candidates;
    const idsRestart = first?.feature.format === 'spec-kit' || first?.feature.format === 'kiro';
    if (first?.feature.format === 'gherkin' && this.#ranAnotherFeature(candidates, place())) {
      return { cases: [], isClear: true };
    }
    if (candidates.length === 1 && !idsRestart) return { cases: candidates, isClear: true };
    const qualified = candidates.filter((it) => candidates.length > 1 && holds(text, uniqueName(this.#specs, it)));
    if (qualified.length > 0) return { cases: qualified, isClear: true };

    const { statements, containers, paths, name } = place();
    const named = [text, ...statements].map((statement) => this.#featuresNamedIn(statement)).find(Boolean);
    let left = named ? candidates.filter(({ feature }) => named.includes(feature)) : candidates;
    // Only one feature may have an FR-031 today, yet a test that names another feature does not mean that one.
    if (left.length === 0 && idsRestart) return { cases: candidates, isClear: false };
    if (left.length === 0) left = candidates;
    const narrow = (kept: readonly Case[]): void => void (left = kept.length > 0 ? kept : left);
    narrow(left.filter(({ file }) => paths.some((path) => isSameFile(path, file))));
    for (const path of paths) narrow(inSameProject(left, path));
    narrow(this.#mentioned(left, containers, ({ feature }) => feature.name.replace(/^\d+[-_]/, '')));
    narrow(this.#mentioned(left, containers, ({ file }) => (file.endsWith('.feature') ? posix.parse(file).name : '')));
    narrow(this.#mentioned(left, paths.slice(-1), ({ feature }) => feature.name.replace(/^\d+[-_]/, '')));
    narrow(this.#mentioned(left, [name, ...containers], ({ group }) => group ?? ''));
    // Cucumber reports scenarios with one title alike, so they pass or fail together.
    const areTwins = left.every(({ feature }) => feature.format === 'gherkin' && feature === left[0]?.feature);
    return { cases: left, isClear: left.length === 1 || areTwins };
  }

  /** Cucumber says which feature it ran, and a scenario elsewhere may have the same title. */
  #ranAnotherFeature(candidates: readonly Case[], { containers }: TestPlace): boolean {
    const file = containers.find((container) => container.endsWith('.feature'));
    if (file) return !candidates.some((defined) => posix.basename(file) === posix.basename(defined.file));
    const isByCucumber = containers.some((container) => /^cucumber/i.test(container));
    return isByCucumber && this.#mentioned(candidates, containers, ({ feature }) => feature.name).length === 0;
  }

  /** Nothing when the text names no feature, and an empty list when it names one that has no spec here. */
  #featuresNamedIn(text: string): Feature[] | undefined {
    return memoised(this.#named, text, () => {
      const tags = [...text.matchAll(FEATURE_TAG)].map(([, tag, folder]) => tag ?? folder ?? '');
      const numbers = [...text.matchAll(FEATURE_NUMBER)].map(([, spelt, prefix]) => `${spelt ?? prefix}-`);
      this.#features ??= [...new Set(this.#specs.cases.map(({ feature }) => feature))];
      const named = this.#features.filter(({ name }) => {
        const isNumbered = /^\d{3}-/.test(name);
        if (isNumbered && (numbers.includes(name.slice(0, 4)) || this.#phrase(text).includes(this.#phrase(name))))
          return true;
        const spellings = [squashed(name), squashed(name.replace(/^\d+-/, ''))];
        const isTagged = (tag: string): boolean =>
          [tag, tag.replace(/ .*/, '')].some((it) => spellings.includes(squashed(it)));
        return text.includes(`specs/${name}/`) || tags.some(isTagged);
      });
      return named.length > 0 || tags.some((tag) => /^\S+-/.test(tag)) ? named : undefined;
    });
  }

  /** The cases whose name is in one of the texts. "cart" does not count where "cart checkout" does. */
  #mentioned(cases: readonly Case[], texts: readonly string[], nameOf: (defined: Case) => string): Case[] {
    const found = cases
      .map((defined) => ({ defined, name: this.#phrase(nameOf(defined)) }))
      .filter(({ name }) => name.trim() !== '' && texts.some((text) => this.#phrase(text).includes(name)));
    const isPartOfAnother = (name: string): boolean =>
      found.some((other) => other.name !== name && other.name.includes(name));
    return found.filter(({ name }) => !isPartOfAnother(name)).map(({ defined }) => defined);
  }

  #phrase(text: string): string {
    return memoised(this.#phrases, text, () => phrase(text));
  }
}

export function isSameFile(reported: string, file: string): boolean {
  const path = `/${reported.replaceAll('\\', '/').replace(/^(?:classpath:|file:|\.\/)/, '')}`;
  return path.endsWith(`/${file}`) || `/${file}`.endsWith(path);
}

/** `cart/FR-001` is in "cart/FR-001: adds", and not in "gift-cart/FR-001" or "cart/FR-0012". */
function holds(text: string, name: string): boolean {
  const start = text.indexOf(name);
  return start !== -1 && !/[\w-]/.test(text[start - 1] ?? '') && !/\w/.test(text[start + name.length] ?? '');
}

/** A spec's project is the folder above the one that holds the specs. The innermost that holds the path wins. */
function inSameProject(cases: readonly Case[], path: string): Case[] {
  const depths = cases.map(({ file }) => {
    const project = file.replace(SPEC_FOLDER, '');
    return project === '' || `/${path}`.includes(`/${project}/`) ? project.length : -1;
  });
  const deepest = Math.max(0, ...depths);
  return deepest === 0 && !path.includes('/') ? [] : cases.filter((_, index) => depths[index] === deepest);
}
