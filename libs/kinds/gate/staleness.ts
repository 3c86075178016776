import { statSync } from 'node:fs';
import { memoised } from '../../core/collections.ts';
import type { Finding } from '../../core/finding.ts';
import type { Workspace } from '../../core/workspace.ts';
import { isWithin } from '../../repo/files/paths.ts';
import { git, splitOnNul } from '../../repo/git/git.ts';
import { fileRoles } from '../../repo/tests/file-roles.ts';
import type { FileRole } from '../../repo/tests/path-roles.ts';

// A checkout writes the results and the code at nearly the same time, in no useful order.
const SLACK_MS = 2000;
// Reports for a browser come with scripts of their own.
const REPORT_SCRIPT =
  /(?:^|\/)(?:htmlcov|lcov-report|(?:playwright|allure|mochawesome)-report)\/|\/(?:prettify|sorter|block-navigation)\.js$/;
const CODE_ROLES: FileRole[] = ['source', 'test', 'test-support'];

/** A finding when one of the files of results is older than the specs, or than the code of the project in `folder`. */
export async function staleResults(
  workspace: Workspace,
  results: readonly string[],
  { specs, folder }: { specs: readonly string[]; folder: string },
): Promise<Finding[]> {
  if (results.length === 0) return [];
  const roleOf = fileRoles(workspace);
  const folders = folder === '.' ? undefined : await withDependencies(workspace, folder);
  const specFiles = new Set(specs);
  const isCode = (file: string): boolean => CODE_ROLES.includes(roleOf(file)) && !REPORT_SCRIPT.test(file);
  const matters = (file: string): boolean =>
    specFiles.has(file) || (isCode(file) && (folders?.some((it) => isWithin(it, file)) ?? true));
  const timeOf = (file: string): number => statSync(workspace.absolute(file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const times = new Map([...specs, ...workspace.files.filter(matters)].map((file) => [file, timeOf(file)]));
  const newest = [...times.values()].reduce((latest, time) => Math.max(latest, time), 0);
  const history = new History(workspace.root);

  for (const file of results) {
    const written = timeOf(file);
    const newer = [...times].filter(([, time]) => time > written + SLACK_MS).map(([other]) => other);
    const commit = history.commitHolding(file);
    let cause = commit && newer.length > 0 ? newer.find((other) => history.uncommitted().has(other)) : newer[0];
    const committed = commit && history.changedBetween(commit, 'HEAD').find(matters);
    // A rerun may write the very same bytes, and so leave no commit. A checkout cannot explain either of these times.
    const wasRerun = (): boolean => written > newest + SLACK_MS || (written >= newest && written < history.headTime());
    if (committed && !wasRerun()) cause ??= committed;
    if (cause === undefined) continue;
    const message = `The results are older than ${cause}, so they say nothing about it.`;
    const advice = 'Run the tests again, or set "gate.command" in verigraph.json so that the gate runs them.';
    return [{ rule: 'gate/stale-results', level: 'error', message, advice, file }];
  }
  return [];
}

/** Asks git each question once. */
class History {
  readonly #root: string;
  readonly #answers = new Map<string, string[]>();
  #uncommitted: Set<string> | undefined;

  constructor(root: string) {
    this.#root = root;
  }

  /** The last commit that changed the file, unless it was changed again since. */
  commitHolding(file: string): string | undefined {
    // Asking for the history of a file that has none would walk every commit.
    if (!this.#ask('ls-files', '-z').includes(file) || this.changedBetween('HEAD').includes(file)) return undefined;
    return this.#ask('--literal-pathspecs', 'log', '-1', '-z', '--no-show-signature', '--format=%H', '--', file)[0];
  }

  /** With one commit, it is compared with the working tree. */
  changedBetween(...commits: string[]): string[] {
    return this.#ask('diff', '-z', '--name-only', '--relative', '--no-renames', ...commits, '--');
  }

  uncommitted(): Set<string> {
    const untracked = (): string[] =>
      this.#ask('ls-files', '-z', '--others', '--exclude-standard', '--exclude=node_modules');
    return (this.#uncommitted ??= new Set([...this.changedBetween('HEAD'), ...untracked()]));
  }

  /** When HEAD was committed, or 0 where its clock was ahead. */
  headTime(): number {
    const time = Number(this.#ask('log', '-1', '-z', '--no-show-signature', '--format=%ct')[0]) * 1000;
    return time <= Date.now() ? time : 0;
  }

  #ask(...args: string[]): string[] {
    return memoised(this.#answers, args.join('\0'), () => splitOnNul(git(this.#root, args).stdout));
  }
}

/** A project's tests also run the code of the projects that it depends on. */
async function withDependencies(workspace: Workspace, folder: string): Promise<string[]> {
  const projects = (await import('../../repo/projects/projects.ts')).projectsOf(workspace);
  const reached = new Set(projects.filter((project) => isWithin(folder, project.folder)));
  for (const { dependencies, devDependencies } of reached) {
    for (const other of projects) if ([...dependencies, ...devDependencies].includes(other.name)) reached.add(other);
  }
  return [folder, ...[...reached].map((project) => project.folder)];
}
