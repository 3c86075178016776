import { groupBy } from '../core/collections.ts';
import { EXIT, exitCodeOf, verdictOf } from '../core/exit-code.ts';
import type { Result, Run } from '../core/result.ts';
import type { Colours } from './colours.ts';
import { mark, printable } from './finding-text.ts';
import { sharesByProject } from './ownership.ts';
import { problems } from './problems-text.ts';
import { baselineSizeLine, examinedCounts, headline, ratchetLine, statusCounts } from './totals.ts';

const MOST_NAMED = 10;

/** Leads with what failed, and ends with what was examined and the verdict. */
export function runText(run: Run, colours: Colours): string {
  return `${[...problems(run.results, colours), summaryText(run, colours)].join('\n\n')}\n`;
}

/** What was examined, what was left out, and the verdict. */
export function summaryText(run: Run, colours: Colours): string {
  const { results, notRun, notApplicable, notes } = run;
  const level = verdictOf(run) === 'passed' ? 'ok' : exitCodeOf(run) === EXIT.passed ? 'warn' : 'error';
  const summary = [
    ...[...groupBy(results, (result) => result.kind)].map(([kind, ofKind]) => summaryLine(kind, ofKind)),
    ...notApplicable.map(({ kind, reason }) => `${kind}: does not apply (${reason})`),
    ...notRun.slice(0, MOST_NAMED).map(({ check, reason }) => `Not run: ${check} (${reason})`),
    ...(notRun.length > MOST_NAMED ? [`Not run: ${notRun.length - MOST_NAMED} more`] : []),
    ...notes.map((note) => `Note: ${note}`),
    ...debtByProjectLine(results),
    ...ratchetLine(results),
    ...baselineSizeLine(run),
  ];
  return [...summary.map(printable), `${mark(level, colours)} ${colours.bold(headline(run))}`].join('\n');
}

/** One check's output as an Nx task. */
export function resultText(result: Result, colours: Colours): string {
  const summary = [
    summaryLine(result.check, [result]),
    ...(result.empty ? [result.empty] : []),
    ...ratchetLine([result]),
  ];
  return `${[...problems([result], colours), ...summary.map(printable)].join('\n')}\n`;
}

function debtByProjectLine(results: readonly Result[]): string[] {
  const debtors = sharesByProject(results)
    .filter(({ known }) => known > 0)
    .sort((a, b) => b.known - a.known);
  const named = debtors.slice(0, MOST_NAMED).map(({ name, known }) => `${name} ${known}`);
  const rest = debtors.length > MOST_NAMED ? `, and ${debtors.length - MOST_NAMED} more projects` : '';
  return debtors.length > 0 ? [`Known debt by project: ${named.join(', ')}${rest}.`] : [];
}

function summaryLine(subject: string, results: readonly Result[]): string {
  const examined = examinedCounts(results);
  return `${subject}: ${statusCounts(results)}${examined ? ` (${examined})` : ''}`;
}
