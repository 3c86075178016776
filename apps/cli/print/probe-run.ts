import { plural } from '../../../libs/core/plural.ts';
import type { Colours } from '../../../libs/report/colours.ts';
import { findingText, mark, printable } from '../../../libs/report/finding-text.ts';
import { markdownText, tableRow } from '../../../libs/report/markdown-text.ts';
import { STATUS_LEVELS, type CardRun, type CheckerDetail } from '../../../libs/kinds/probe/index.ts';

export function cardRunText(run: CardRun, quiet: boolean, colours: Colours): string {
  const lines = run.details.map((detail) => {
    const round = run.repeat > 1 ? ` (round ${detail.round})` : '';
    const line = `${detail.card}  ${detail.target}${round}: ${resultOf(detail)}`;
    return `${mark(STATUS_LEVELS[detail.result], colours)} ${printable(line)}`;
  });
  const errors = run.findings
    .filter(({ level }) => level === 'error')
    .map((found) => `${findingText(found, colours)}\n`);
  return [
    ...(quiet ? [] : [...lines, '', ...errors]),
    ...remarks(run).map(printable),
    `${mark(run.passed ? 'ok' : 'error', colours)} ${colours.bold(headline(run))}\n`,
  ].join('\n');
}

export function cardRunMarkdown(run: CardRun): string {
  const rows = run.details.map((detail) => {
    const { card, round, target, verdict, actual_exit, reason } = detail;
    return [card, round, target, verdict, actual_exit, resultOf(detail), reason].map((cell) =>
      markdownText(String(cell ?? '')),
    );
  });
  const columns = ['Card', 'Round', 'Specimen', 'Should be', 'Exit code', 'Result', 'Reason'];
  const table = [columns, columns.map(() => '---'), ...rows].map(tableRow).join('\n');
  return `${['# Probe cards', headline(run), ...remarks(run).map(markdownText), table].join('\n\n')}\n`;
}

function resultOf({ result, behaviour }: CheckerDetail): string {
  return behaviour ? `${result} (${behaviour})` : result;
}

function remarks({ skipped_reasons, stability, sandboxed }: CardRun): string[] {
  return [
    ...Object.entries(skipped_reasons).map(([reason, count]) => `Skipped ${count}: ${reason}`),
    ...stability.unstable_cards.map(
      ({ card, verdicts_per_round }) => `Unstable: ${card} (${verdicts_per_round.join(', ')})`,
    ),
    ...(sandboxed ? [] : ['The cards ran without a sandbox.']),
  ];
}

function headline(run: CardRun): string {
  const verdict = run.passed ? 'Passed' : run.skipped === run.verify_total ? 'Nothing was decided' : 'Failed';
  const counts = (['match', 'mismatch', 'void', 'skipped', 'run_error'] as const).map((key) => `${run[key]} ${key}`);
  return `${verdict}: ${plural(run.cards, 'card')}, ${plural(run.verify_total, 'specimen')} (${counts.join(', ')})`;
}
