import { groupBy } from '../core/collections.ts';
import { verdictOf } from '../core/exit-code.ts';
import type { Result, Run } from '../core/result.ts';
import type { Colours } from './colours.ts';
import { mark, printable } from './finding-text.ts';
import { problems } from './problems-text.ts';
import { examinedCounts, headline, ratchetLine, statusCounts } from './totals.ts';

const MOST_NAMED_CHECKS = 10;

/** Leads with what failed, and ends with what was examined and the verdict. */
export function runText(run: Run, colours: Colours): string {
  return `${[...problems(run.results, colours), summaryText(run, colours)].join('\n\n')}\n`;
}

/** What was examined, what was left out, and the verdict. */
export function summaryText(run: Run, colours: Colours): string {
  const { results, notRun, notApplicable, notes } = run;
  const verdict = verdictOf(run);
  const summary = [
    ...[...groupBy(results, (result) => result.kind)].map(([kind, ofKind]) => summaryLine(kind, ofKind)),
    ...notApplicable.map(({ kind, reason }) => `${kind}: does not apply (${reason})`),
    ...notRun.slice(0, MOST_NAMED_CHECKS).map(({ check, reason }) => `Not run: ${check} (${reason})`),
    ...(notRun.length > MOST_NAMED_CHECKS ? [`Not run: ${notRun.length - MOST_NAMED_CHECKS} more`] : []),
    ...notes.map((note) => `Note: ${note}`),
    ...ratchetLine(results),
  ];
  return [
    ...summary.map(printable),
    `${mark(verdict === 'passed' ? 'ok' : 'error', colours)} ${colours.bold(headline(run))}`,
  ].join('\n');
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

function summaryLine(subject: string, results: readonly Result[]): string {
  const examined = examinedCounts(results);
  return `${subject}: ${statusCounts(results)}${examined ? ` (${examined})` : ''}`;
}
