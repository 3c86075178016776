import { CaseIds } from '../../../repo/specs/case-ids.ts';
import { casesWithId, uniqueName, type Case, type SpecFormat, type Specs } from '../../../repo/specs/model.ts';
import { IdFinder } from './id-finder.ts';
import { kiroReferences } from './kiro-references.ts';
import { TitleFinder } from './title-finder.ts';

/** An ID or a title in a test's name or comment. */
export interface Reference {
  id: string;
  /** The cases that have it. Empty when no spec defines it. */
  candidates: readonly Case[];
  /** The name or comment that holds it. */
  text: string;
}

const SCENARIO_COMMENT = /\bScenario\b\W*?[:：].*/gi;
/** A plan to test something, or a test that is commented out, proves nothing. */
const NO_CLAIM =
  /\b(?:TODO|FIXME)\b|\bnot (?:yet )?(?:tested|covered)\b|\b(?:it|test|describe)(?:\.\w+)*\(['"`]|\bdef test/;

/** Finds the cases that a text names, in the way that each format is named. */
export class References {
  readonly #specs: Specs;
  readonly #ids: IdFinder;
  readonly #titles: TitleFinder;
  readonly #formats: ReadonlySet<SpecFormat>;
  /** Reads spec-kit's IDs with their lists and ranges, as in `FR-001..FR-004` and `FR-001/002`. */
  readonly #specKitIds: CaseIds | undefined;

  constructor(specs: Specs, ids: CaseIds, mask: (text: string) => string) {
    const casesOf = (...formats: SpecFormat[]): Case[] =>
      specs.cases.filter(({ feature }) => formats.includes(feature.format));
    // Kiro's numbers are too plain to look for on their own, but a second series, such as "NFR 1.2", is not.
    const spelt = [...casesOf('test-cases', 'spec-kit'), ...casesOf('kiro').filter(({ id }) => /^\D.*\./.test(id))];
    const prefixes = new Set(casesOf('spec-kit').map(({ id }) => id.replace(/-.*/, '')));
    const pattern = String.raw`(?:${[...prefixes].join('|')})(?:-[A-Z][A-Z\d]*)*-[A-Z]?\d+[a-z]?(?:\.\d+)*`;
    this.#specs = specs;
    this.#ids = new IdFinder(new Set(spelt.map(({ id }) => id)), ids);
    this.#titles = new TitleFinder(casesOf('openspec', 'gherkin'), mask);
    this.#formats = new Set(specs.cases.map(({ feature }) => feature.format));
    this.#specKitIds = prefixes.size > 0 ? new CaseIds(pattern) : undefined;
  }

  /** IDs such as UT-S01-01 link only through names, as they do in openlogos. */
  get readsComments(): boolean {
    return (['spec-kit', 'kiro', 'openspec'] as const).some((format) => this.#formats.has(format));
  }

  inName(text: string): Reference[] {
    return [...this.#byId(text), ...this.#titles.find(text).map((cases) => titled(cases, text))];
  }

  /** A suite's name may be a Gherkin feature's title, which one of its scenarios often shares. */
  inSuiteName(text: string): Reference[] {
    return this.inName(text).filter(({ candidates }) => candidates[0]?.feature.format !== 'gherkin');
  }

  inComment(comment: string): Reference[] {
    const text = comment
      .split('\n')
      .filter((line) => !NO_CLAIM.test(line))
      .join('\n');
    const scenarios = (text.match(SCENARIO_COMMENT) ?? []).flatMap((line) => this.#titles.find(line, true));
    return [...this.#byId(text), ...scenarios.map((cases) => titled(cases, text))].filter(
      ({ candidates }) => !['test-cases', 'gherkin'].includes(candidates[0]?.feature.format ?? ''),
    );
  }

  /** What is certainly meant as the ID of a listed test case, and is not defined. */
  unknownIn(name: string): string[] {
    return this.#formats.has('test-cases') || this.#formats.has('spec-kit') ? this.#ids.unknownIn(name) : [];
  }

  #byId(text: string): Reference[] {
    const ids = this.#ids.definedIn(text);
    if (this.#specKitIds) ids.push(...this.#specKitIds.all(text));
    if (this.#formats.has('kiro')) ids.push(...kiroReferences(text));
    return ids.map((id) => ({ id, candidates: casesWithId(this.#specs, id), text }));
  }
}

/** The text that links a test to the case, in the test's name or in a comment above it. */
export function linkText(specs: Specs, defined: Case): string {
  const { id, feature } = defined;
  if (feature.format === 'spec-kit') return `${feature.name}/${id}`;
  if (feature.format === 'kiro') return `Feature: ${feature.name}, ${/^\d/.test(id) ? 'Requirements ' : ''}${id}`;
  return feature.format === 'openspec' ? `Scenario: ${uniqueName(specs, defined)}` : uniqueName(specs, defined);
}

function titled(candidates: Case[], text: string): Reference {
  return { id: candidates[0]?.id ?? '', candidates, text };
}
