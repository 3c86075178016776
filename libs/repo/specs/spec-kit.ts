import { cellsOf } from '../markdown/blocks.ts';
import { plain } from './inline.ts';
import { addCase, type Case, type Feature, type Specs } from './model.ts';
import type { SpecBlock } from './spec-blocks.ts';
import { taskOf } from './task-box.ts';

/** `FR-001`, `FR-012a`, `FR-003.1` or `FR-AUTH-001`. */
const DEFINITION =
  /^\[?(([A-Z]{2,5})(?:-[A-Z][A-Z\d]{0,11}){0,2}-[A-Z]?\d{1,4}[a-z]?(?:[.-]\d{1,3}){0,3})(?![\w-])\]?(.*)/;
const KNOWN_PREFIXES = ['FR', 'NFR', 'SC'];
/** What follows an ID that is being defined. Anything else, as in "FR-001 applies here too", only mentions it. */
const AFTER_A_DEFINITION = /^ ?(?:[:([.]|[-–—] |$)/;

/** Reads the `spec.md` of GitHub spec-kit. Its success criteria (`SC-`) are outcomes that no test shows, so they are manual. */
export function readSpecKit(blocks: readonly SpecBlock[], feature: Feature, specs: Specs): void {
  const found: Omit<Case, 'index'>[] = [];
  const titles = new Set<number>();
  let heading = '';

  function define(markdown: string, line: number, description?: string): void {
    const [, id, prefix = '', rest = ''] = DEFINITION.exec(plain(markdown)) ?? [];
    const isBold = markdown.includes(`**${id}`) && !/^\s*[,/&]/.test(rest);
    if (!id || !(isBold || AFTER_A_DEFINITION.test(rest))) return;
    // Teams add prefixes of their own, such as SEC-001, but also number assumptions and edge cases that way.
    const isRequirement = /requirements/i.test(heading) && isBold && /\d{3}/.test(id);
    if (!KNOWN_PREFIXES.includes(prefix) && !isRequirement) return;
    const text = description ?? markdown.slice(markdown.indexOf(id) + id.length).replace(/^[\s*_\]:：–—-]+/, '');
    const manual = prefix === 'SC' || /^:? ?\[manual\]/i.test(rest);
    found.push({ id, feature, text, manual, file: feature.file, line });
  }

  for (const block of blocks) {
    if (block.kind === 'table') {
      for (const { text, line } of block.rows) define(cellsOf(text)[0] ?? '', line, cellsOf(text)[1]);
    } else if (block.kind === 'item') define(taskOf(block.whole)?.text ?? block.whole, block.line);
    else if (block.kind === 'heading' || block.text.startsWith('**')) define(block.text, block.line);
    if (block.kind !== 'heading') continue;
    heading = block.text;
    titles.add(block.line);
  }
  // A heading such as "FR-1" over the items FR-1.1 and FR-1.2 only groups them.
  const parents = new Set(found.map(({ id }) => /^(.*)\.\d+$/.exec(id)?.[1]));
  for (const defined of found) if (!titles.has(defined.line) || !parents.has(defined.id)) addCase(specs, defined);
}
