import { groupBy } from '../core/collections.ts';
import { verdictOf } from '../core/exit-code.ts';
import type { Run } from '../core/result.ts';
import { joinedTables } from './joined-tables.ts';
import { kindRuns } from './kind-runs.ts';
import { listedFindings, type ListedFinding } from './listed-findings.ts';
import { LEVEL_MARKS, findingItem, foldedList, openList, tableBlock, tableHead, within } from './markdown-blocks.ts';
import { markdownAdvice, markdownCode, markdownText, tableRow } from './markdown-text.ts';
import { ownershipOf } from './ownership.ts';
import { VERDICT_LEVELS, baselineSizeLine, checkCounts, examinedCounts, headline, ratchetLine } from './totals.ts';
import { waiverHint } from './waiver-hint.ts';

/** How many characters each part may take. A GitHub comment holds 65,536, and each set of shares stays under that. */
const WHOLE = { waivers: 5_000, weakened: 8_000, errors: 22_000, warnings: 6_000, unchecked: 3_000 };
const SHORT = { waivers: 3_000, weakened: 4_000, errors: 6_000, warnings: 2_000, unchecked: 1_500 };
const ROOM_FOR = { fixed: 2_000, tables: 14_000, notes: 2_000 };

type Section = keyof typeof WHOLE | 'fixed' | 'quiet';

/** For a job's summary: what needs action in the open, and everything else folded. */
export function markdownReport(run: Run): string {
  const sections = groupBy(listedFindings(run.results), sectionOf);
  const tables = joinedTables(run);
  const notes = run.notes.map((note) => `- Note: ${markdownAdvice(note)}`);
  return page([
    ...mainBlocks(run, sections, WHOLE),
    overview(run),
    foldedList('Fixed', (sections.get('fixed') ?? []).map(findingItem), ROOM_FOR.fixed),
    ...tables.map((table) => tableBlock(table, ROOM_FOR.tables / tables.length)),
    within(ROOM_FOR.notes, notes),
  ]);
}

/** For a pull request's comment: only the verdict, what needs action, the debt and what was not checked. */
export function commentReport(run: Run): string {
  return page(mainBlocks(run, groupBy(listedFindings(run.results), sectionOf), SHORT));
}

function mainBlocks(run: Run, sections: Map<Section, ListedFinding[]>, room: typeof WHOLE): string[] {
  const itemsOf = (section: Section): string[] => (sections.get(section) ?? []).map(findingItem);
  const notRun = run.notRun.map(({ check, reason }) => `- ${markdownCode(check)} was not run: ${markdownText(reason)}`);
  return [
    `## ${LEVEL_MARKS[VERDICT_LEVELS[verdictOf(run)]]} verigraph: ${headline(run)}`,
    openList('Waivers', itemsOf('waivers'), room.waivers),
    openList('What was weakened', itemsOf('weakened'), room.weakened),
    ...waiverHint(run.results).map(markdownAdvice),
    errorsByOwnership(sections.get('errors') ?? [], room.errors),
    foldedList('Warnings', itemsOf('warnings'), room.warnings),
    [...ratchetLine(run.results), ...baselineSizeLine(run)].join(' '),
    openList('Not checked', [...notRun, ...itemsOf('unchecked')], room.unchecked),
  ];
}

function sectionOf({ standing, kind, level, unexamined }: ListedFinding): Section {
  if (standing === 'waived') return 'waivers';
  if (standing === 'fixed') return 'fixed';
  if (unexamined && level !== 'error') return 'unchecked';
  if (level === 'info') return 'quiet';
  if (kind === 'review') return 'weakened';
  return level === 'error' ? 'errors' : 'warnings';
}

/** Each project's errors stand together, under a line that names the project and its owners. */
function errorsByOwnership(errors: readonly ListedFinding[], room: number): string {
  const groups = groupBy(errors, ownershipOf);
  const isGrouped = [...groups.keys()].some(Boolean);
  const items = [...groups].flatMap(([ownership, findings]) =>
    findings.map((finding, index) => {
      const title = `\n**${ownership ? markdownCode(ownership) : 'No project or owner'}**\n\n`;
      return (isGrouped && index === 0 ? title : '') + findingItem(finding);
    }),
  );
  return openList('Errors', items, room);
}

function overview(run: Run): string {
  const rows = [
    ...kindRuns(run).map((part) => [part.kind, checkCounts(part), examinedCounts(part.results)]),
    ...run.notApplicable.map(({ kind, reason }) => [kind, `does not apply: ${reason}`, '']),
  ];
  return [tableHead(['Kind', 'Result', 'Examined']), ...rows.map((row) => tableRow(row.map(markdownText)))].join('\n');
}

function page(blocks: readonly string[]): string {
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
