import { groupBy } from '../core/collections.ts';
import { worstLevel, type Level } from '../core/finding.ts';
import type { Result, Run, Table } from '../core/result.ts';
import { kindOfCheck } from './kind-runs.ts';
import { sharesByOwner, sharesByProject, type Share } from './ownership.ts';

export interface JoinedRow {
  level: Level;
  cells: string[];
}

export interface JoinedTable extends Omit<Table, 'rows'> {
  rows: JoinedRow[];
  /** A check of the same kind gave no answer, so rows may be missing. */
  isPartial: boolean;
}

const RANKS: Record<Level, number> = { error: 0, warn: 1, info: 2, ok: 2 };

/** The tables of all checks, joined by title, and the findings counted by project and by owner. */
export function joinedTables({ results, notRun, notAffected = [] }: Run): JoinedTable[] {
  const unanswered = [...notRun, ...results.filter(({ status }) => status === 'could-not-run')];
  const partialKinds = new Set([...unanswered.map(({ check }) => check), ...notAffected].map(kindOfCheck));
  const parts = results.flatMap((result) => (result.tables ?? []).map((table) => ({ table, result })));
  const ofChecks = [...groupBy(parts, ({ table }) => table.title).values()].flatMap((group) =>
    group.slice(0, 1).map(({ table, result }) => ({
      ...table,
      rows: group.flatMap((part) => rowsOf(part.table, part.result)),
      isPartial: partialKinds.has(result.kind),
    })),
  );
  return [
    sharesTable('Projects', 'Project', sharesByProject(results), partialKinds.size > 0),
    sharesTable('Owners', 'Owner', sharesByOwner(results), partialKinds.size > 0),
    ...ofChecks,
  ].filter(({ rows }) => rows.length > 0);
}

function sharesTable(title: string, subject: string, shares: readonly Share[], isPartial: boolean): JoinedTable {
  const rows = shares.map(({ level, name, errors, warnings, known }) => ({
    level,
    cells: [name, errors, warnings, known].map(String),
  }));
  return { title, columns: [subject, 'Errors', 'Warnings', 'Known debt'], rows, isPartial };
}

/** At most `most` rows. A long table is cut after its worst rows; a ladder keeps its order. */
export function shownRows({ rows, layout }: JoinedTable, most: number): JoinedRow[] {
  if (layout === 'ladder') return rows.slice(0, most);
  return rows.toSorted((a, b) => RANKS[a.level] - RANKS[b.level]).slice(0, most);
}

function rowsOf({ rows }: Table, { findings, status }: Result): JoinedRow[] {
  const judged = worstLevel(findings);
  // Known debt and remarks do not dim a pass, and a check that examined nothing is no pass.
  const quiet = status === 'empty' ? 'info' : 'ok';
  const fallback = judged === 'error' || judged === 'warn' ? judged : quiet;
  return rows.map(({ level = fallback, cells }) => ({ level, cells }));
}
