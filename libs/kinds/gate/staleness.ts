import { statSync } from 'node:fs';
import type { Finding } from '../../core/finding.ts';
import type { Workspace } from '../../core/workspace.ts';
import { isWithin } from '../../repo/files/paths.ts';
import { fileRoles } from '../../repo/tests/file-roles.ts';
import type { FileRole } from '../../repo/tests/path-roles.ts';
import { History } from './history.ts';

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
  const isUnrelated = folder === '.' ? undefined : await unrelatedCode(workspace, folder);
  const specFiles = new Set(specs);
  const isCode = (file: string): boolean => CODE_ROLES.includes(roleOf(file)) && !REPORT_SCRIPT.test(file);
  const matters = (file: string): boolean => specFiles.has(file) || (isCode(file) && !isUnrelated?.(file));
  const timeOf = (file: string): number => statSync(workspace.absolute(file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const times = new Map([...specs, ...workspace.files.filter(matters)].map((file) => [file, timeOf(file)]));
  const newest = [...times.values()].reduce((latest, time) => Math.max(latest, time), 0);
  const history = new History(workspace.root);

  for (const file of results) {
    const written = timeOf(file);
    const newer = [...times].filter(([, time]) => time > written + SLACK_MS).map(([other]) => other);
    const commit = history.commitHolding(file);
    let cause = commit && newer.length > 0 ? newer.find((other) => history.uncommitted().has(other)) : newer[0];
    const committed = commit ? history.changedSince(commit).filter(matters) : [];
    // A rerun may write the very same bytes, which leaves nothing to commit. It shows in the file's time: git did not
    // write the file, or it was written after the code was edited and before that edit was committed.
    const wasRerun = (): boolean =>
      (written > newest + SLACK_MS && history.wasTouched(file)) ||
      (written >= newest && written < history.lastCommitTime(committed));
    if (committed.length > 0 && !wasRerun()) cause ??= committed[0];
    if (cause === undefined) continue;
    const message = `The results are older than ${cause}, so they say nothing about it.`;
    const advice = 'Run the tests again, or set "gate.command" in verigraph.json so that the gate runs them.';
    return [{ rule: 'gate/stale-results', level: 'error', message, advice, file }];
  }
  return [];
}

/** Code in the projects that this one does not depend on, where its manifest can be trusted to list them all. */
async function unrelatedCode(workspace: Workspace, folder: string): Promise<((file: string) => boolean) | undefined> {
  const { projectOf, projectsOf } = await import('../../repo/projects/projects.ts');
  const projects = projectsOf(workspace);
  const reached = new Set(projects.filter((project) => isWithin(folder, project.folder)));
  for (const { dependencies, devDependencies } of reached) {
    for (const other of projects) if ([...dependencies, ...devDependencies].includes(other.name)) reached.add(other);
  }
  // An Nx project may import another through a path alias, which no manifest shows.
  const mayHideImports = [...reached].some((project) => workspace.isFile(`${project.folder}/project.json`));
  if (mayHideImports || projectOf(workspace, folder)?.folder !== folder) return undefined;
  return (file) => {
    const project = projectOf(workspace, file);
    return project !== undefined && project.folder !== '.' && !reached.has(project);
  };
}
