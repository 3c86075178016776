/**
 * `criteria` is a section that may only state the criteria; `traceability` promises to link each of them. `coverage`
 * may be a checklist or hold cases, so only the task items that define no case count there.
 */
export type Section = 'checklist' | 'coverage' | 'traceability' | 'criteria';

const TITLES: [Section, RegExp][] = [
  [
    'checklist',
    /覆[盖蓋][度率]? ?(?:校[验驗]|[检檢]查|核[对對]|[验驗][证證]|清[单單]|checklist)|coverage (?:validation|verification|check)|design-time coverage|^[^a-z]*checklist$/i,
  ],
  [
    'traceability',
    /(?:[验驗]收|\bAC\b).{0,10}(?:追溯|追[踪蹤]|跟[踪蹤]|映射)|追溯(?:矩[阵陣]|表)|(?:criteri(?:a|on)|\bACs?|acceptance|requirements?) (?:trac(?:e|ing)|mapping)|^[^a-z]*traceability(?: matrix| table)?$/i,
  ],
  ['criteria', /[验驗]收(?:[条條]件|[标標][准準]|[准準][则則])|acceptance criteri/i],
  [
    'coverage',
    /覆[盖蓋](?:度|率|性|情[况況])(?:自[检檢]|[评評][审審]|分析|[确確][认認])?$|(?:[检檢]查|校[验驗]|自[检檢]|核[对對])清[单單]|\bcoverage(?: (?:review|audit|summary|analysis|assertions))?:?$|(?:verification|validation|test(?:ing)?|completeness) check ?list/i,
  ],
];

// A feature under test may itself be called "coverage validation".
const DOCUMENT_TITLE = /[测測][试試]用例|test cases/i;

/** Follows a spec's headings. A section is known by its title, whatever its number or depth, and holds its subsections. */
export class Outline {
  readonly #open: { depth: number; section?: Section }[] = [];

  get section(): Section | undefined {
    return this.#open.at(-1)?.section;
  }

  enter(depth: number, title: string): void {
    while ((this.#open.at(-1)?.depth ?? 0) >= depth) this.#open.pop();
    const inherited = this.section;
    const own = depth === 1 && DOCUMENT_TITLE.test(title) ? undefined : sectionTitled(title);
    const yields = (own === 'criteria' || own === 'coverage') && inherited && inherited !== 'coverage';
    this.#open.push({ depth, section: yields ? inherited : (own ?? inherited) });
  }
}

export function sectionTitled(title: string): Section | undefined {
  return TITLES.find(([, pattern]) => pattern.test(title))?.[0];
}
