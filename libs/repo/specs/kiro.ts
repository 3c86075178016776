import { plain } from './inline.ts';
import { addCase, type Feature, type Specs } from './model.ts';
import type { SpecBlock } from './spec-blocks.ts';
import { taskOf } from './task-box.ts';

interface Entry {
  line: number;
  text: string;
  /** As written: `3` for a list item, `1.3` where the whole number is spelt out, and empty for a bullet. */
  number: string;
  /** It stands under a title that says "Acceptance Criteria". */
  isLabelled: boolean;
}

interface Requirement {
  /** The word before its number, in whatever language. */
  label: string;
  number: string;
  line: number;
  level: number;
  entries: Entry[];
}

const NUMBERED_TITLE = /^(\p{L}[\p{L}\p{M} -]{0,40}?)?[ #-]?0*(\d{1,4}(?:\.\d{1,3})*)(?![\p{N}A-Za-z])/u;
const CRITERIA_TITLE =
  /acceptance|[验驗]收|受け?入|[受合]格基準|承認基準|수용|수락|인수|승인|aceptaci|aceita|akzeptanz|abnahme|accepta|accettazione|при[её]мки|chấp nhận|penerimaan|kabul/i;
const BOLD_TITLE = /^\*\*[^*]+\*\*[:：]?$|^[^.:：]{1,30}[:：]$/;
const SPELT_OUT = /^(\d+(?:\.\d+)+)[.:)]? (.*)/;
const PROPERTY =
  /^(?:Property|プロパティ|属性|屬性|性质|속성|Propriedade|Propiedad|Propriété|Eigenschaft) ?(\d{1,4})(?: ?[:.(]| [-–—]|$) ?(.*)/i;

/** Reads Kiro's `requirements.md`. Criterion 2 of requirement 1 is called 1.2, though that is written nowhere. */
export function readKiroRequirements(blocks: readonly SpecBlock[], feature: Feature, specs: Specs): void {
  const { file } = feature;
  const sections = numberedSections(blocks);
  // Other numbered headings, such as "Phase 1", may hold lists too.
  const labels = new Set(sections.filter(({ entries }) => entries.some(isLabelled)).map(({ label }) => label));
  const requirements = sections.filter(({ label }) => labels.has(label) || (labels.size === 0 && label !== ''));
  const [usualLabel] = requirements.filter(({ entries }) => entries.length > 0).map(({ label }) => label);
  const numbers = new Set<string>();
  for (const { label, number, line, entries } of requirements) {
    const name = label === usualLabel || !numbers.has(number) ? number : `${label} ${number}`.trim();
    const criteria = criteriaAmong(entries);
    const hasParts = requirements.some((other) => other.number.startsWith(`${number}.`));
    if (criteria.length === 0 && !hasParts && label === usualLabel) {
      specs.warnings.push({
        file,
        line,
        message: `Requirement ${name} has no numbered criteria, so it needs no test.`,
      });
    }
    if (criteria.length > 0) numbers.add(number);
    let position = 0;
    for (const criterion of criteria) {
      // A list may number every item 1, or leave out the number of a criterion that was dropped.
      position = Math.max(position + 1, Number(criterion.number.split('.').at(-1)));
      if (plain(criterion.text) === '') continue;
      const id = criterion.number.includes('.') ? criterion.number : `${name}.${position}`;
      const { text } = criterion;
      // Two requirements with one number stay apart, so that one test cannot pass both.
      addCase(specs, { id, feature, text, manual: isManual(text), file, line: criterion.line }, () => false);
    }
  }
}

/** Reads Kiro's `bugfix.md`, which spells its numbers out. Its first part describes the defect, and needs no test. */
export function readKiroBugfix(blocks: readonly SpecBlock[], feature: Feature, specs: Specs): void {
  for (const block of blocks) {
    if (block.kind !== 'text' && block.kind !== 'item') continue;
    const [, id, text = ''] = SPELT_OUT.exec(plain(block.text)) ?? [];
    if (!id || id.startsWith('1.')) continue;
    addCase(specs, { id, feature, text, manual: isManual(text), file: feature.file, line: block.line });
  }
}

/** Reads the correctness properties in Kiro's `design.md`. */
export function readKiroProperties(blocks: readonly SpecBlock[], feature: Feature, file: string, specs: Specs): void {
  for (const block of blocks) {
    // Lists and tables only refer to properties, as when they say which ones were merged.
    if (block.kind === 'table' || (block.kind === 'item' && !/^\*\*/.test(block.text))) continue;
    const [, number, text = ''] = PROPERTY.exec(plain(block.text)) ?? [];
    if (!number) continue;
    addCase(specs, { id: `Property ${Number(number)}`, feature, text, manual: isManual(text), file, line: block.line });
  }
}

function numberedSections(blocks: readonly SpecBlock[]): Requirement[] {
  const sections: Requirement[] = [];
  let open: Requirement | undefined;
  /** The level of the heading that said "Acceptance Criteria", while it holds. A bold title is the deepest. */
  let criteriaLevel: number | undefined;
  for (const block of blocks) {
    if (block.kind === 'table') continue;
    const title = plain(block.text).replace(/^[^\p{L}\p{N}]+/u, '');
    const [, number, rest = ''] = (block.kind !== 'heading' && SPELT_OUT.exec(title)) || [];
    if (block.kind === 'heading') {
      if (open && block.level <= open.level) open = undefined;
      if (block.level <= (criteriaLevel ?? 0)) criteriaLevel = undefined;
      const [, label = '', own] = NUMBERED_TITLE.exec(title) ?? [];
      if (open && CRITERIA_TITLE.test(title) && !(own && open.label === '' && label)) criteriaLevel = block.level;
      else if (own && block.level > 1 && criteriaLevel === undefined) {
        sections.push((open = { label: label.trim(), number: own, line: block.line, level: block.level, entries: [] }));
      }
    } else if (number || (block.kind === 'item' && block.depth === 1)) {
      const text = block.kind === 'item' && !number ? (taskOf(block.whole)?.text ?? block.whole) : rest;
      const written = number ?? (block.kind === 'item' ? block.marker.replace(/\D/g, '') : '');
      open?.entries.push({ line: block.line, text, number: written, isLabelled: criteriaLevel !== undefined });
    } else if (block.kind === 'text' && BOLD_TITLE.test(block.text) && CRITERIA_TITLE.test(title)) {
      criteriaLevel ??= Infinity;
    }
  }
  return sections;
}

/** A title in a language that is not known here still leaves the requirement's numbered list. */
function criteriaAmong(entries: readonly Entry[]): Entry[] {
  const labelled = entries.filter(isLabelled);
  const numbered = (labelled.length > 0 ? labelled : entries).filter(({ number }) => number !== '');
  return numbered.length > 0 ? numbered : labelled;
}

function isLabelled(entry: Entry): boolean {
  return entry.isLabelled;
}

function isManual(text: string): boolean {
  return /^\[manual\]/i.test(plain(text));
}
