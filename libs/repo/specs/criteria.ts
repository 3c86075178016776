import { cellsOf, type TableRow } from '../markdown/blocks.ts';
import type { CaseIds } from './case-ids.ts';
import { plain } from './inline.ts';
import type { Criterion } from './model.ts';
import type { Section } from './sections.ts';

/** What a table's header says about its columns. */
export interface Columns {
  count: number;
  id?: number;
  links: number[];
  /** The columns whose names leave no doubt that they are for links, even while they hold none. */
  certainLinks: number[];
  remarks: number[];
  /** The header alone marks this as a table of criteria, in whatever section. */
  isTraceTable: boolean;
}

type CriterionInFile = Omit<Criterion, 'file'>;

const CRITERION_ID = /^(?:[A-Za-z0-9]+[-_]){0,4}AC(?:[-_ ]?\d|[-_][A-Za-z])[\w.-]*/i;
const ID_HEADER = /^(?:AC|criterion|[验驗]收(?:[条條]件)?)(?:[ _-]?(?:ID|#|[编編][号號]))$|^AC$/i;
const LINK_HEADER = /覆[盖蓋]|用例|[测測][试試]|cover|test|case|link|verified/i;
const TRACE_TABLE_HEADER = /覆[盖蓋]用例|covered by/i;
const CERTAIN_LINK_HEADER =
  /(?:覆[盖蓋]|[测測][试試]|[关關][联聯]|[对對][应應])用例$|(?:covered|tested|verified) by|^(?:linked )?(?:tests|test cases?|(?:test|case) ids?)$/i;
const REMARK_HEADER = /[说說]明|描述|[备備][注註]|note|remark|comment|description/i;
const TOTAL = /^(?:totals?|sum|[合总總小][计計]):?$/i;
const MISTYPED_ID = /(?<![\w-])(?:(?:UT|ST) ?S\d+-\d+|[A-Z]{1,3}-S\d+-\d+)(?![\w-])/g;

export function columnsOf(header: readonly string[]): Columns {
  const names = header.map(plain);
  const id = names.findIndex((name) => ID_HEADER.test(name));
  const named = (pattern: RegExp): number[] => names.flatMap((name, index) => (pattern.test(name) ? index : []));
  const remarks = named(REMARK_HEADER);
  return {
    count: names.length,
    ...(id !== -1 && { id }),
    links: named(LINK_HEADER).filter((index) => !remarks.includes(index)),
    certainLinks: named(CERTAIN_LINK_HEADER),
    remarks,
    isTraceTable: id === 0 && named(TRACE_TABLE_HEADER).length > 0,
  };
}

/**
 * The criteria in a table, and the rows that are something else. In a table that traces criteria every row is one,
 * whatever its ID looks like, so that none goes unseen.
 */
export function readCriteriaTable(
  tableRows: readonly TableRow[],
  named: Columns,
  section: Section | undefined,
  ids: CaseIds,
): { criteria: CriterionInFile[]; otherRows: TableRow[] } {
  const rows = tableRows.map((row) => ({ ...row, cells: cellsOf(row.text) }));
  // A column called "Test status" sounds like links, and holds none.
  const holdsIds = (index: number): boolean => rows.some(({ cells }) => ids.all(plain(cells[index] ?? '')).length > 0);
  const holdsCounts = (index: number): boolean => rows.some(({ cells }) => /^\d/.test(plain(cells[index] ?? '')));
  const certainLinks = named.certainLinks.filter((index) => index > 0 && !holdsCounts(index));
  const columns = { ...named, links: named.links.filter(holdsIds), certainLinks };
  const criteria: CriterionInFile[] = [];
  const otherRows: TableRow[] = [];
  for (const row of rows) {
    const cells = row.cells.map(plain);
    if (ids.leading(cells[0] ?? '')) {
      otherRows.push(row);
      continue;
    }
    const idColumn = Math.max(columns.id ?? cells.findIndex((cell) => CRITERION_ID.exec(cell)?.[0] === cell), 0);
    const id = cells[idColumn] ?? '';
    if (id === '' && row.cells[idColumn]?.includes('~~')) continue;
    const others = [...cells.keys()].filter((index) => index !== idColumn);
    const described = others.find((index) => index > idColumn && !columns.links.includes(index));
    const linkColumns = linkColumnsOf(columns, others);
    const links = linksIn(linkColumns.map((index) => cells[index]).join(' | '), ids);
    const previous = criteria.at(-1);
    const description = row.cells[described ?? -1] ?? '';
    if (id === '' && description === '' && previous) previous.links = [...new Set([...previous.links, ...links])];
    else if (links.length > 0 || !isFiller(id, others.map((index) => cells[index]).join(''))) {
      criteria.push({ id: id || description, description, links, line: row.line });
    }
  }
  const hasIds = criteria.some(({ id }) => CRITERION_ID.test(id));
  const isTraced = columns.isTraceTable || criteria.some(({ links }) => links.length > 0);
  const promisesLinks = certainLinks.length > 0;
  const owesLinks = section === 'traceability' ? hasIds || promisesLinks : hasIds && promisesLinks;
  // Tables of totals, and those that only state the criteria, trace nothing.
  if (!isTraced && !owesLinks) return { criteria: [], otherRows: [...rows] };
  return { criteria: criteria.filter(({ id, links }) => links.length > 0 || !TOTAL.test(id)), otherRows };
}

/** A list item such as `S01-AC-01: signs in (UT-S01-01)`. */
export function readCriterionItem(text: string, line: number, ids: CaseIds): CriterionInFile | undefined {
  const id = CRITERION_ID.exec(text)?.[0];
  if (!id) return undefined;
  const description = text.slice(id.length).replace(/^[\s:–—-]+/, '');
  return { id: id.replace(/\.$/, ''), description, links: linksIn(description, ids), line };
}

export function linksIn(text: string, ids: CaseIds): string[] {
  const mistyped = ids.isCustom ? [] : (text.match(MISTYPED_ID) ?? []).filter((word) => !/^(?:AC|UT|ST)-/.test(word));
  return [...new Set([...ids.all(text), ...mistyped])];
}

function linkColumnsOf({ links, certainLinks, remarks, count }: Columns, others: number[]): number[] {
  // More cells than the header has: a bare pipe in the text has moved the links along.
  if (others.length >= count && count > 0) return others.filter((index) => index >= (links[0] ?? 2));
  const declared = others.filter((index) => links.includes(index));
  if (declared.length > 0) return declared;
  return others
    .slice(others.length > 1 ? 1 : 0)
    .filter((index) => certainLinks.length === 0 || !remarks.includes(index));
}

/** A row that names a group of criteria, or a template's `...`. */
function isFiller(id: string, rest: string): boolean {
  return !/\d/.test(id) && !/[\p{L}\p{N}]/u.test(rest);
}
