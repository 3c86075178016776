import type { CaseIds } from './case-ids.ts';
import { columnsOf, linksIn, readCriteriaTable, readCriterionItem, type TableRow } from './criteria.ts';
import { cellsOf, isDelimiterRow, plain } from './inline.ts';
import { addCase, type Criterion, type Specs } from './model.ts';
import { Outline, sectionTitled } from './sections.ts';
import { taskOf, taskOfRow } from './task-box.ts';
import { visibleLines } from './visible-lines.ts';

const HEADING = /^(#{1,6})(?:\s+|(?=\P{ASCII})|(?<=##)(?=\w))/u;
const UNDERLINE = /^(?:={2,}|-{2,})$/;
const BOLD_LINE = /^\*\*[^*]+\*\*[:：]?$/;
const BOLD_DEPTH = 7;
const LIST_MARKER = /^(?:(?:[-*+•]|\d{1,9}[.)、])(?:\s+|(?=[[［]))){1,8}/;
const FIRST_CELL = /^\|?([^|]*)/;
const CASE_ID_HEADER = /^(?:test )?(?:case|test|(?:[测測][试試])?用例)? ?(?:ID|[编編][号號])$/i;
const MANUAL = /^[_\]】]{0,2} ?\[manual\]/i;
const BEFORE_THE_ID = /^(?:\p{Extended_Pictographic}\uFE0F? ?){0,3}(\[manual\] ?)?[[【]?/iu;

/** Adds one file's cases, checklist items and criteria to `specs`. */
export function parseSpec(text: string, file: string, ids: CaseIds, specs: Specs): void {
  const lines = visibleLines(text, file);
  const outline = new Outline();
  let listedCriterion: Criterion | undefined;

  /** Only a table cell that holds nothing else may define an ID that could also be a word. */
  function define(markdown: string, line: number, isCell = false): boolean {
    const whole = plain(markdown);
    const [opening = '', markedManual] = BEFORE_THE_ID.exec(whole) ?? [];
    const words = whole.slice(opening.length);
    const reading = ids.leading(words);
    if (!reading) return false;
    const rest = words.slice(reading.end);
    const isWholeCell = isCell && (rest === '' || MANUAL.test(rest));
    const [first = ''] = reading.ids;
    if (!isWholeCell && !ids.isUnmistakable(first) && !/^[US]T-\d+$/.test(first)) return false;
    const manual = markedManual !== undefined || (isCell ? /\[manual\]/i.test(rest) : MANUAL.test(rest));
    for (const id of reading.ids) addCase(specs, id, file, line, manual);
    return true;
  }

  function noteMentions(markdown: string, line: number): void {
    for (const id of ids.mentioned(markdown)) {
      if (!specs.cases.has(id) && !specs.mentions.has(id)) specs.mentions.set(id, { file, line });
    }
  }

  function readCaseRow(row: string, line: number, idColumn = 0): void {
    const id = ids.ofPlainRow(row);
    if (id) {
      addCase(specs, id, file, line, false);
      return noteMentions(row.slice(row.indexOf('|', 1)), line);
    }
    const [opening = '', first = ''] = FIRST_CELL.exec(row) ?? [];
    const isDefined = define(first.trim(), line, true);
    if (!isDefined && idColumn > 0) define(cellsOf(row)[idColumn] ?? '', line, true);
    noteMentions(isDefined ? row.slice(opening.length) : row, line);
  }

  /** Returns the index of the table's last line. */
  function readTable(start: number): number {
    const hasHeader = isDelimiterRow(lines[start + 1]);
    const header = hasHeader ? cellsOf(lines[start] ?? '') : [];
    // Markdown makes the first row a header even when it holds a case.
    if (ids.isUnmistakable(plain(header[0] ?? ''))) define(header[0] ?? '', start + 1, true);
    const columns = columnsOf(header);
    const { section } = outline;
    const mayHoldCriteria = section === 'traceability' || section === 'criteria' || columns.isTraceTable;
    const idColumn = header.findIndex((name) => CASE_ID_HEADER.test(plain(name)));
    const rows: TableRow[] = [];
    let index = hasHeader ? start + 2 : start;
    for (; isRowOfTable(index); index += 1) {
      const row = lines[index] ?? '';
      const task = section === 'checklist' ? taskOfRow(cellsOf(row)) : undefined;
      if (task) specs.checklist.push({ ...task, file, line: index + 1 });
      if (mayHoldCriteria) rows.push({ line: index + 1, cells: cellsOf(row) });
      else readCaseRow(row, index + 1, idColumn);
    }
    const { criteria, otherRows } = readCriteriaTable(rows, columns, section, ids);
    for (const criterion of criteria) specs.criteria.push({ ...criterion, file });
    for (const { line } of otherRows) readCaseRow(lines[line - 1] ?? '', line);
    return Math.max(index - 1, start);
  }

  function isRowOfTable(index: number): boolean {
    const line = lines[index] ?? '';
    if (isDelimiterRow(lines[index + 1]) && !ids.leading(plain(FIRST_CELL.exec(line)?.[1] ?? ''))) return false;
    return line.startsWith('|') || (line.includes('|') && !HEADING.test(line) && !LIST_MARKER.test(line));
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

  for (let index = 0; index < lines.length; index += 1) {
    const line = lines[index] ?? '';
    if (line === '') continue;
    const heading = HEADING.exec(line);
    const marker = LIST_MARKER.exec(line)?.[0];
    const underline = UNDERLINE.exec(lines[index + 1] ?? '')?.[0];
    if (heading) readHeading(heading[1]?.length ?? 1, line.slice(heading[0].length), index + 1);
    else if (line.startsWith('|') || (line.includes('|') && isDelimiterRow(lines[index + 1]))) {
      index = readTable(index);
      continue;
    } else if (underline && !lines[index - 1] && (!marker || sectionTitled(plain(line)))) {
      readHeading(underline.startsWith('=') ? 1 : 2, line, index + 1);
    } else if (marker) readListItem(line.slice(marker.length), index + 1);
    else if (BOLD_LINE.test(line) && sectionTitled(plain(line))) readHeading(BOLD_DEPTH, line, index + 1);
    noteMentions(line, index + 1);
  }
}
