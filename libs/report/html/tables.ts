import { countLevels, type Level } from '../../core/finding.ts';
import { MARKS } from '../finding-text.ts';
import { shownRows, type JoinedRow, type JoinedTable } from '../joined-tables.ts';
import { markup, textLines, type Markup } from '../markup.ts';

const MOST_ROWS = 2000;
const LEVEL_WORDS: Record<Level, string> = { ok: 'ok', info: 'note', warn: 'warning', error: 'error' };
const SIGNS: Record<Level, string> = { ...MARKS, info: '–', warn: '!', error: '✕' };

export function levelMark(level: Level): Markup {
  return markup`<span class="mark ${level}" role="img" aria-label="${LEVEL_WORDS[level]}">${SIGNS[level]}</span>`;
}

/** Steps in a row. Those above a failing one are not reached, whatever their own state. */
export function ladderSection(table: JoinedTable): Markup {
  const failing = table.rows.findIndex(({ level }) => level === 'error');
  const steps = table.rows.map(({ level, cells: [name, goal, ...rest] }, index) => {
    const remarks = rest.filter(Boolean).map((cell) => markup`<p>${cell}</p>`);
    const isBeyond = failing !== -1 && index > failing;
    return markup`<li class="${level}${isBeyond && ' beyond'}" style="--below-top:${table.rows.length - 1 - index}">${levelMark(level)}<h3>${table.columns[0]} ${name}${isBeyond && markup`<small>not reached</small>`}</h3>
<p>${goal}</p>${remarks.length > 0 && markup`<details class="quiet"><summary>Details</summary>${remarks}</details>`}</li>`;
  });
  return markup`<section><h2>${table.title}${partialTag(table)}</h2><ol class="ladder">${steps}</ol></section>\n`;
}

export function tableSection(table: JoinedTable, id?: string): Markup {
  const { title, columns, rows } = table;
  const totals = Object.entries(countLevels(rows)).map(
    ([level, count]) => count > 0 && markup`<span class="total">${levelMark(level as Level)}${count}</span>`,
  );
  return markup`<section data-list="12"${id && markup` id="${id}"`}>
<h2>${title}${totals}${partialTag(table)}${rows.length > 12 && searchBox(title)}</h2>
<div class="scroll"><table><thead><tr><td></td>${columns.map((column) => markup`<th>${column}</th>`)}</tr></thead>
<tbody>${shownRows(table, MOST_ROWS).map(tableRow)}</tbody></table></div>
${listEnd(rows.length - MOST_ROWS)}</section>\n`;
}

export function searchBox(subject: string): Markup {
  return markup`<input type="search" placeholder="Search" aria-label="Search ${subject}" data-control hidden>`;
}

/** What the script fills in below a list, and how many items the page leaves out. */
export function listEnd(leftOut: number): Markup {
  return markup`<p class="none" hidden>Nothing matches.</p><button class="more" hidden></button>
${leftOut > 0 && markup`<p class="quiet">${leftOut} more, none of them worse, are left out of this page.</p>`}`;
}

function tableRow({ level, cells }: JoinedRow): Markup {
  const data = cells.map((cell) => markup`<td>${textLines(cell.split('\n'))}</td>`);
  return markup`<tr data-item><td>${levelMark(level)}</td>${data}</tr>\n`;
}

function partialTag({ isPartial }: JoinedTable): Markup | false {
  return isPartial && markup`<span class="tag warn">partial: some checks gave no result</span>`;
}
