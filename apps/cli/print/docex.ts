import { groupBy } from '../../../libs/core/collections.ts';
import { plural } from '../../../libs/core/plural.ts';
import type { Run } from '../../../libs/core/result.ts';
import { UPDATED } from '../../../libs/kinds/docex/index.ts';
import type { Colours } from '../../../libs/report/colours.ts';
import { findingText, printable } from '../../../libs/report/finding-text.ts';
import type { Row } from '../../../libs/report/rows.ts';
import { runText } from '../../../libs/report/text.ts';
import type { AdoptReport, DocexReport, FenceRow } from '../../api/docex.ts';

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

export function adoptionText({ results, unlabelled, proposal, written }: AdoptReport, colours: Colours): string {
  const count = (...statuses: string[]): number => results.filter(({ status }) => statuses.includes(status)).length;
  const problems = results.filter(({ level }) => level === 'warn' || level === 'error');
  const failing = results.filter(({ level }) => level === 'info').length;
  const rules = proposal.labels.map((rule) => `  ${JSON.stringify(rule)}`);
  const fences = proposal.fences.map(({ file, line, label }) => `  ${file}:${line}  ${label}`);
  const hasProposal = rules.length + fences.length > 0;
  const lines = [
    ...(rules.length > 0 ? ['Entries for docex.labels in verigraph.json:', ...rules] : []),
    ...(fences.length > 0 ? ['Labels for single fences:', ...fences] : []),
    `${plural(unlabelled, 'unlabelled fence')}: ${count('pass')} run, ${count('parsed')} parse, ${count('output-mismatch')} state a wrong result, ${failing} fail.`,
    written.length > 0
      ? `Wrote ${plural(written.length, 'file')}. Review the change, and run \`verigraph baseline init\` for the fences that are left.`
      : `Nothing was written.${hasProposal ? ' Add --write to apply this.' : ''}`,
  ];
  const shown = problems.map((row) =>
    findingText({ ...row, rule: row.id, advice: row.level === 'error' ? row.advice : undefined }, colours),
  );
  return `${[...shown, ...lines.map(printable)].join('\n')}\n`;
}
