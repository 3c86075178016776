import { verdictOf } from '../core/exit-code.ts';
import type { Run } from '../core/result.ts';
import { startOf } from '../core/start-of.ts';
import { subfolderOf } from '../repo/git/subfolder.ts';
import { findingDetail, printable } from './finding-text.ts';
import { listedFindings, type ListedFinding } from './listed-findings.ts';
import { headline } from './totals.ts';

/** The Actions runner keeps ten annotations of a level for each step, and 4,096 characters of each. */
const MOST_OF_A_LEVEL = 10;
const LONGEST_MESSAGE = 4_000;

type Command = 'notice' | 'error' | 'warning';

/** Workflow commands for GitHub Actions: an annotation for each waiver, error and warning, then the verdict. */
export function githubReport(run: Run): string {
  const findings = listedFindings(run.results);
  const subfolder = subfolderOf(run.root);
  const verdictCommand = verdictOf(run) === 'nothing-checked' ? 'warning' : 'notice';
  const annotations: string[] = [];
  let rest = 0;
  for (const name of ['notice', 'error', 'warning'] as const) {
    const wanted = findings.filter((finding) => commandFor(finding) === name);
    const shown = wanted.slice(0, MOST_OF_A_LEVEL - (name === verdictCommand ? 1 : 0));
    annotations.push(...shown.map((finding) => annotation(name, finding, subfolder)));
    rest += wanted.length - shown.length;
  }
  const summary = `${headline(run)}${rest > 0 ? `. ${rest} more findings are not annotated.` : ''}`;
  return [...annotations, command(verdictCommand, { title: 'verigraph' }, summary)].join('');
}

function commandFor({ standing, level }: ListedFinding): Command | undefined {
  if (standing === 'waived') return 'notice';
  return level === 'error' ? 'error' : level === 'warn' ? 'warning' : undefined;
}

function annotation(name: Command, finding: ListedFinding, subfolder: string): string {
  const { file, line, rule, check } = finding;
  // GitHub reads the path from the top of the git repository.
  const place = file ? { file: subfolder + file, line } : {};
  return command(name, { ...place, title: `${rule} (${check})` }, startOf(findingDetail(finding), LONGEST_MESSAGE));
}

function command(name: Command, properties: Record<string, string | number | undefined>, message: string): string {
  const pairs = Object.entries(properties).flatMap(([key, value]) =>
    value ? `${key}=${printable(String(value).replace(/[%\r\n:,]/g, encodeURIComponent))}` : [],
  );
  return `::${name} ${pairs.join(',')}::${message.replace(/[%\r\n]/g, encodeURIComponent)}\n`;
}
