import { groupBy } from '../../../libs/core/collections.ts';
import type { Colours } from '../../../libs/report/colours.ts';
import { mark, printable } from '../../../libs/report/finding-text.ts';
import type { Row } from '../../../libs/report/rows.ts';
import { isProblem, STAGES, type DoctorRow } from '../../../libs/kinds/doctor/index.ts';
import type { DoctorReport } from '../../api/doctor.ts';

const MOST_WARNINGS_OF_A_RULE = 5;
const MOST_ERRORS_OF_A_RULE = 50;

export function reportText({ target, summary, results, next, ratchet }: DoctorReport, colours: Colours): string {
  const stages = STAGES.flatMap(({ number, title }) => [
    colours.bold(`Stage ${number}: ${title}`),
    ...results
      .filter(({ stage }) => stage === number)
      .flatMap((row) => [rowLine(row, colours), ...findingLines(row, colours)]),
    '',
  ]);
  const hint = ratchet?.fixed ? ' Run `verigraph baseline tighten` to keep the gain.' : '';
  return [
    printable(target),
    '',
    ...stages,
    ...(ratchet ? [`Baseline: ${ratchet.new} new, ${ratchet.known} known, ${ratchet.fixed} fixed.${hint}`] : []),
    next ? `Next: stage ${next.stage} is the first not met. ${next.advice}` : 'Every stage is met.',
    `verify-ready: ok ${summary.ok} · warn ${summary.warn} · error ${summary.error}`,
    '',
  ].join('\n');
}

export function rowLine({ id, level, message }: Row, colours: Colours): string {
  return `  ${mark(level, colours)} [${id}] ${printable(message)}`;
}

/** The places of each rule, then its advice once. */
function findingLines({ findings }: DoctorRow, colours: Colours): string[] {
  return [...groupBy(findings.filter(isProblem), ({ rule, level }) => `${rule} ${level}`).values()].flatMap((group) => {
    const shown = group.slice(0, group[0]?.level === 'error' ? MOST_ERRORS_OF_A_RULE : MOST_WARNINGS_OF_A_RULE);
    return [
      ...shown.map(({ file, line, message, rule, ratchet }) => {
        const tag = colours.dim(`[${rule}${ratchet === 'new' ? ', new' : ''}]`);
        // A CI runner obeys a line that starts with `::`, even an indented one.
        const place = printable(`${file}:${line ?? 1}`).replace(/^(?=\s*::)/, './');
        return `      ${colours.bold(place)}  ${printable(message)} ${tag}`;
      }),
      ...(group.length > shown.length ? [`      … ${group.length - shown.length} more: --json lists all.`] : []),
      `      → ${printable(group[0]?.advice ?? '')}`,
    ];
  });
}
