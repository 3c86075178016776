import { groupBy } from '../../../libs/core/collections.ts';
import { plural } from '../../../libs/core/plural.ts';
import type { Run } from '../../../libs/core/result.ts';
import { UPDATED } from '../../../libs/kinds/docex/index.ts';
import type { Colours } from '../../../libs/report/colours.ts';
import { findingText, printable } from '../../../libs/report/finding-text.ts';
import type { Row } from '../../../libs/report/rows.ts';
import { runText } from '../../../libs/report/text.ts';
import type { DocexReport, FenceRow } from '../../api/docex.ts';

export function examplesText(run: Run, { results }: DocexReport, colours: Colours): string {
  const updated = results.filter(({ message }) => message === UPDATED);
  const notes = updated.map(({ file, line }) => `Rewrote the output of ${file}:${line}. Review the change.`);
  return runText({ ...run, notes: [...run.notes, ...notes] }, colours);
}

export function fenceListText(
  { results, warnings }: { results: FenceRow[]; warnings: Row[] },
  colours: Colours,
): string {
  const counts = [...groupBy(results, ({ label, use }) => use ?? label)].map(
    ([label, rows]) => `${rows.length} ${label}`,
  );
  return [
    ...results.map(({ file, line, message }) => printable(`${file}:${line}  ${message}`)),
    ...warnings.map((warning) => findingText({ ...warning, rule: warning.id }, colours)),
    `${plural(results.length, 'fence')}${counts.length > 0 ? `: ${counts.join(', ')}` : ''}\n`,
  ].join('\n');
}
