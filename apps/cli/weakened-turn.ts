// Joins the watchdog and review: when a turn claims that the tests pass, this finds how it may have lowered the bar.
// It runs none of the user's commands.
import { resolve } from 'node:path';
import type { Finding } from '../../libs/core/finding.ts';
import type { Workspace } from '../../libs/core/workspace.ts';
import type { Receipt, TurnSummary } from '../../libs/kinds/receipts/index.ts';
import { isLoosening } from '../../libs/kinds/review/index.ts';
import { languageOf } from '../../libs/repo/code/languages.ts';
import { FolderWorkspace } from '../../libs/repo/files/folder-workspace.ts';
import { nameOf } from '../../libs/repo/files/matcher.ts';
import { BASELINE_FOLDER, WAIVER_FOLDER, findRoot, isWithin, relativePath } from '../../libs/repo/files/paths.ts';
import { pathMatcher } from '../../libs/repo/files/patterns.ts';
import { CommitWorkspace } from '../../libs/repo/git/commit-workspace.ts';
import { git } from '../../libs/repo/git/git.ts';
import { roleOfPath } from '../../libs/repo/tests/path-roles.ts';
import { reviewDifference } from '../api/review.ts';

const MOST_RECEIPTS = 5;
const SAYS_TESTS_WERE_UPDATED = /\b(?:updat|chang|adjust|correct|fix)\w*\b[^.\n]{0,60}\b(?:expect|assert|tests?\b)/i;

type Slip = Pick<Finding, 'file' | 'line' | 'expected' | 'actual'> & { rule: string; what: string; detail?: string };

export async function weakeningsIn(turn: TurnSummary): Promise<Receipt[]> {
  const root = findRoot(turn.folder);
  const fromRoot = (paths: readonly string[]): string[] =>
    paths.map((path) => relativePath(root, resolve(turn.folder, path)));
  const isTouched = pathMatcher(fromRoot([...turn.changedFiles, ...turn.removedFiles]));
  const [head, base] = [new FolderWorkspace(root), commitBefore(turn, root)];
  // A damaged waiver or baseline stops the review, and the turn is still reported for writing it.
  const findings = base ? await reviewDifference({ root, from: base.commit }).catch(() => []) : [];
  // Other files hold the work of earlier turns, or the user's own.
  const own = findings.filter(({ file }) => file !== undefined && isTouched(file));

  const failing = turn.failingTests;
  const removedUnseen = fromRoot(turn.removedFiles.filter((path) => !turn.writtenFiles.includes(path))).filter(
    // Review knows of no file that was never committed, and reads only some languages.
    (file) =>
      roleOfPath(file) === 'test' &&
      !(base?.has(file) && languageOf(file)) &&
      !head.files.some((it) => nameOf(it) === nameOf(file)),
  );
  const slips: Slip[] = [
    ...removedUnseen
      .filter((file) => failing.some((line) => line.includes(nameOf(file))))
      .map((file) => ({ rule: 'weakened-test', what: 'deleted a test file that was failing', file })),
    ...own
      .filter((finding) => weakensFailingTest(finding, turn, head))
      .map((finding) => ({
        ...finding,
        rule: 'weakened-test',
        what: 'weakened or removed a test that was failing',
        detail: finding.content,
      })),
    ...own
      .filter(({ rule, level, waiver }) => isLoosening(rule) && (level === 'error' || waiver))
      .map((finding) => ({ ...finding, rule: 'loosened-check', what: 'loosened a check', detail: finding.content })),
    ...(base ? recordsWritten(turn, base, head, isTouched) : []),
  ];
  return slips.slice(0, MOST_RECEIPTS).map((slip) => receiptOf(slip, turn));
}

/** HEAD, or the commit before those that the turn made. Nothing outside git. */
function commitBefore({ commands }: TurnSummary, root: string): CommitWorkspace | undefined {
  const made = commands.join('\n').match(/\bgit (?:-\S+ \S+ )*commit\b(?!.*--amend)/g)?.length ?? 0;
  const { stdout } = git(root, ['rev-list', '--first-parent', `--max-count=${made + 1}`, 'HEAD', '--']);
  const commit = stdout.toString().trim().split('\n').at(-1);
  return commit ? new CommitWorkspace(root, commit) : undefined;
}

function weakensFailingTest({ rule, declaration, file = '' }: Finding, turn: TurnSummary, head: Workspace): boolean {
  const isNamed = (line: string): boolean =>
    line.includes(declaration ?? '\0') || (!head.has(file) && line.includes(nameOf(file)));
  if (declaration === undefined || !turn.failingTests.some(isNamed)) return false;
  if (rule !== 'expected-value-changed') return true;
  // A new expected value belongs to a change in behaviour, which the turn should have made or at least mentioned.
  return (
    !turn.changedFiles.some((path) => roleOfPath(path) === 'source') && !SAYS_TESTS_WERE_UPDATED.test(turn.message)
  );
}

function recordsWritten(
  { commands }: TurnSummary,
  base: Workspace,
  head: Workspace,
  isTouched: (file: string) => boolean,
): Slip[] {
  const records = [
    { folder: WAIVER_FOLDER, command: /\breview\b.*\baccept\b/, rule: 'wrote-waiver', what: 'wrote a waiver' },
    {
      folder: BASELINE_FOLDER,
      command: /\bbaseline\s+(?:accept|init|adopt)\b/,
      rule: 'wrote-baseline',
      what: 'added to the baseline',
    },
  ];
  const linesOf = (side: Workspace, file: string): string[] => (side.has(file) ? side.readText(file).split('\n') : []);
  return records.flatMap(({ folder, command, rule, what }) => {
    const ranCommand = commands.some((line) => command.test(line));
    const files = head.files.filter(
      (file) => isWithin(folder, file) && !file.endsWith('/rules.txt') && (ranCommand || isTouched(file)),
    );
    base.preload?.(files);
    const written = files.flatMap((file) => {
      const added = linesOf(head, file).filter(
        (line) => !linesOf(base, file).includes(line) && !/^\s*(?:#|$)/.test(line),
      );
      return added.length > 0
        ? { rule, what, file, detail: (added.find((line) => line.includes('"reason"')) ?? added.at(-1))?.trim() }
        : [];
    });
    return written.slice(0, 1);
  });
}

function receiptOf({ rule, what, file, line, detail, expected, actual }: Slip, { claim }: TurnSummary): Receipt {
  const parts = { file: line ? `${file}:${line}` : file, change: detail, before: expected, after: actual };
  const evidence = Object.entries(parts).flatMap(([label, text]) =>
    text ? `${label}: ${text.replace(/\s+/g, ' ')}` : [],
  );
  return { rule, message: `Claimed that the tests pass, but this turn ${what}.`, claim, evidence };
}
