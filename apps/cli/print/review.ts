import { plural } from '../../../libs/core/plural.ts';
import type { Result, Run } from '../../../libs/core/result.ts';
import { verdictOf } from '../../../libs/core/exit-code.ts';
import type { ReviewDetails } from '../../../libs/kinds/review/index.ts';
import type { Colours } from '../../../libs/report/colours.ts';
import { findingText, mark, printable } from '../../../libs/report/finding-text.ts';
import { VERDICT_WORDS } from '../../../libs/report/totals.ts';
import type { JudgedFinding } from '../../../libs/core/finding.ts';

const MOST_REMARKS = 5;

/** For a reviewer with one minute: the waivers, what was weakened, what could not be judged, and the verdict. */
export function reviewText(run: Run, colours: Colours): string {
  const [{ findings = [], details, examined = {} } = {}] = run.results as Result<ReviewDetails>[];
  const judged = findings.filter(
    ({ waiver, unexamined, rule }) => !waiver && !unexamined && rule !== 'replay' && rule !== 'could-not-run',
  );
  const section = (title: string, items: readonly JudgedFinding[], most = Infinity): string[] => {
    const rest = items.length > most ? [`… and ${items.length - most} more: --json lists all.`] : [];
    const paragraphs = [...items.slice(0, most).map((finding) => findingText(finding, colours)), ...rest];
    return items.length === 0 ? [] : [`${colours.bold(title)}\n${paragraphs.join('\n')}`];
  };
  const count = (level: string): number => judged.filter((finding) => finding.level === level).length;
  const waived = findings.filter(({ waiver }) => waiver);
  const verdict = verdictOf(run);
  const counts = `${plural(count('error'), 'error')}, ${plural(count('warn'), 'warning')}, ${waived.length} waived`;
  const summary = [
    ...(details
      ? [`Compared ${plural(examined['changed files'] ?? 0, 'changed file')} with the merge base of ${details.base}.`]
      : []),
    ...findings.filter(({ rule }) => rule === 'replay').map(({ message }) => message),
    ...(count('error') > 0
      ? [`If this is intended, record why: verigraph review accept --base ${details?.base} --reason "…"`]
      : []),
  ];
  const sections = [
    ...section('Waived', waived),
    ...section(
      'Weakened',
      judged.filter(({ level }) => level !== 'info'),
    ),
    ...section(
      'Also changed',
      judged.filter(({ level }) => level === 'info'),
      MOST_REMARKS,
    ),
    ...section(
      'Could not be judged',
      findings.filter(({ unexamined, rule }) => unexamined || rule === 'could-not-run'),
    ),
    [
      ...summary.map(printable),
      `${mark(verdict === 'passed' ? 'ok' : 'error', colours)} ${colours.bold(`${VERDICT_WORDS[verdict]}: ${counts}`)}`,
    ].join('\n'),
  ];
  return `${sections.join('\n\n')}\n`;
}
