import { cellsOf, type TableRow } from '../markdown/blocks.ts';
import type { CaseIds } from './case-ids.ts';
import { columnsOf, linksIn, readCriteriaTable, readCriterionItem } from './criteria.ts';
import { plain } from './inline.ts';
import { addCase, type Case, type Criterion, type Feature, type Specs } from './model.ts';
import { Outline, sectionTitled } from './sections.ts';
import type { SpecBlock } from './spec-blocks.ts';
import { taskOf, taskOfRow } from './task-box.ts';

const BOLD_LINE = /^\*\*[^*]+\*\*[:：]?$/;
const BOLD_DEPTH = 7;
const CASE_ID_HEADER = /^(?:test )?(?:case|test|(?:[测測][试試])?用例)? ?(?:ID|[编編][号號])$/i;
const MANUAL = /^[_\]】]{0,2} ?\[manual\]/i;
const BEFORE_THE_ID = /^(?:\p{Extended_Pictographic}\uFE0F? ?){0,3}(\[manual\] ?)?[[【]?/iu;

/** Reads Markdown that lists test cases by ID, with its coverage checklist and its acceptance criteria. */
export function readTestCases(blocks: readonly SpecBlock[], feature: Feature, ids: CaseIds, specs: Specs): void {
  const { file } = feature;
  const outline = new Outline();
  let listedCriterion: Criterion | undefined;

  /** `row` is given for a table cell. Only a cell that holds nothing else may define an ID that could be a word. */
  function define(markdown: string, line: number, row?: string): boolean {
    const whole = plain(markdown);
    const [opening = '', markedManual] = BEFORE_THE_ID.exec(whole) ?? [];
    const words = whole.slice(opening.length);
    const reading = ids.leading(words, { file, line });
    if (!reading) return false;
    const rest = words.slice(reading.end);
    const isWholeCell = row !== undefined && (rest === '' || MANUAL.test(rest));
    const [first = ''] = reading.ids;
    if (!isWholeCell && !ids.isUnmistakable(first) && !/^[US]T-\d+$/.test(first)) return false;
    const manual = markedManual !== undefined || (row === undefined ? MANUAL.test(rest) : /\[manual\]/i.test(rest));
    for (const id of reading.ids) addCase(specs, { id, feature, text: row ?? rest, manual, file, line }, isRepeat);
    return true;
  }

  function noteMentions(markdown: string, line: number): void {
    for (const id of ids.mentioned(markdown)) {
      if (!specs.byId.has(id) && !specs.mentions.has(id)) specs.mentions.set(id, { file, line });
    }
  }

  function readCaseRow({ text, line }: TableRow, idColumn = 0): void {
    const start = text.startsWith('|') ? 1 : 0;
    const end = text.includes('|', start) ? text.indexOf('|', start) : text.length;
    const first = text.slice(start, end).trim();
    const rest = text.slice(end);
    const id = ids.exactly(first);
    if (id) addCase(specs, { id, feature, text: rest, manual: false, file, line }, isRepeat);
    const isDefined = id !== undefined || define(first, line, rest);
    if (!isDefined && idColumn > 0) define(cellsOf(text)[idColumn] ?? '', line, text);
    noteMentions(isDefined ? rest : text, line);
  }

  function readTable(headerRow: TableRow | undefined, rows: readonly TableRow[]): void {
    const header = headerRow ? cellsOf(headerRow.text) : [];
    // Markdown makes the first row a header even when it holds a case.
    if (headerRow && ids.isUnmistakable(plain(header[0] ?? ''))) readCaseRow(headerRow);
    const columns = columnsOf(header);
    const { section } = outline;
    for (const { text, line } of section === 'checklist' ? rows : []) {
      const task = taskOfRow(cellsOf(text));
      if (task) specs.checklist.push({ ...task, file, line });
    }
    if (section !== 'traceability' && section !== 'criteria' && !columns.isTraceTable) {
      const idColumn = header.findIndex((name) => CASE_ID_HEADER.test(plain(name)));
      for (const row of rows) readCaseRow(row, idColumn);
      return;
    }
    const { criteria, otherRows } = readCriteriaTable(rows, columns, section, ids);
    for (const criterion of criteria) specs.criteria.push({ ...criterion, file });
    for (const row of otherRows) readCaseRow(row);
  }

  function readHeading(depth: number, markdown: string, line: number): void {
    const title = plain(markdown).replace(/ #+$/, '');
    const unnumbered = title.replace(/^\d+(?:\.\d+){0,5}[.)、]? /, '');
    outline.enter(depth, ids.leading(unnumbered) ? '' : title);
    listedCriterion = undefined;
    if (outline.section !== 'checklist') define(unnumbered, line);
  }

  function readListItem(item: string, line: number): void {
    const task = taskOf(item);
    const body = task?.text ?? item.trim();
    const { section } = outline;
    if (section === 'coverage' && define(body, line)) return;
    if (section === 'checklist' || section === 'coverage') {
      if (task) specs.checklist.push({ ...task, file, line });
      return;
    }
    const criterion = section && readCriterionItem(plain(body), line, ids);
    if (criterion && (section === 'traceability' || criterion.links.length > 0)) {
      specs.criteria.push((listedCriterion = { ...criterion, file }));
    } else if (listedCriterion) {
      listedCriterion.links = [...new Set([...listedCriterion.links, ...linksIn(plain(body), ids)])];
    } else define(body, line);
  }

  for (const [index, block] of blocks.entries()) {
    if (block.kind === 'table') {
      readTable(block.header, block.rows);
      continue;
    }
    const { text, line } = block;
    const next = blocks[index + 1];
    const isUnderlined = next?.kind === 'text' && next.line === line + 1 && /^(?:-{2,}|={2,})$/.test(next.text);
    if (block.kind === 'heading') readHeading(block.level, text, line);
    // Markdown reads a numbered title that is underlined as a list item.
    else if (block.kind === 'item' && isUnderlined && sectionTitled(plain(text))) readHeading(2, text, line);
    else if (block.kind === 'item') readListItem(text, line);
    else if (BOLD_LINE.test(text) && sectionTitled(plain(text))) readHeading(BOLD_DEPTH, text, line);
    noteMentions(text, line);
  }
}

/** Another spec may quote a case. It defines a case of its own only when it says something else. */
function isRepeat(known: Case, added: Omit<Case, 'index'>): boolean {
  if (known.feature.file === added.feature.file) return true;
  const gist = ({ text }: Pick<Case, 'text'>): string => text.replace(/\[manual\]|[^\p{L}\p{N}]/giu, '').toLowerCase();
  return gist(known) !== '' && gist(known) === gist(added);
}
