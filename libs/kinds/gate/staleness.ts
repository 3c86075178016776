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
  const matters = (file: string): boolean =>
    specFiles.has(file) || (CODE_ROLES.includes(roleOf(file)) && (folders?.some((it) => isWithin(it, file)) ?? true));
  const timeOf = (file: string): number => statSync(workspace.absolute(file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const times = new Map([...specs, ...workspace.files.filter(matters)].map((file) => [file, timeOf(file)]));
  const newest = [...times.values()].reduce((latest, time) => Math.max(latest, time), 0);
  const history = new History(workspace.root);

  for (const file of results) {
    const written = timeOf(file);
    const isNewer = (other: string): boolean => (times.get(other) ?? 0) > written + SLACK_MS;
    const changes = history.changesSince(file);
    // A rerun may write the very same bytes, which leaves no commit. A checkout writes nothing this long after the code.
    const wasRerun =
      written > newest + SLACK_MS || (written >= newest && changes !== undefined && written < history.headTime());
    const cause = changes
      ? (changes.committed.find((other) => matters(other) && !wasRerun) ?? history.uncommitted().find(isNewer))
      : [...times.keys()].find(isNewer);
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

  constructor(root: string) {
    this.#root = root;
  }

  /** What the commits changed after the one that holds the file as it is now. Nothing when no commit does. */
  changesSince(file: string): { committed: string[] } | undefined {
    if (!this.#ask('ls-files', '-z').includes(file) || this.uncommitted().includes(file)) return undefined;
    const [commit] = this.#ask(
      '--literal-pathspecs',
      'log',
      '-1',
      '-z',
      '--no-show-signature',
      '--format=%H',
      '--',
      file,
    );
    return commit ? { committed: this.#diff(commit, 'HEAD') } : undefined;
  }

  uncommitted(): string[] {
    const untracked = this.#ask('ls-files', '-z', '--others', '--exclude-standard', '--exclude=node_modules');
    return [...this.#diff('HEAD'), ...untracked];
  }

  /** When HEAD was committed, or 0 where its clock was ahead. */
  headTime(): number {
    const time = Number(this.#ask('log', '-1', '-z', '--no-show-signature', '--format=%ct')[0]) * 1000;
    return time <= Date.now() ? time : 0;
  }

  #diff(...commits: string[]): string[] {
    return this.#ask('diff', '-z', '--name-only', '--relative', '--no-renames', ...commits, '--');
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
