// Projects and owners are added when results are read, and are never stored. A cached result therefore follows a
// change to CODEOWNERS or to a project's name.
import type { Result } from '../core/result.ts';
import type { Workspace } from '../core/workspace.ts';

interface Attribution {
  project?: string;
  owners?: string[];
}

/** Gives the name of the project that holds a file. */
type ProjectFinder = (file: string) => string | undefined;

/** Adds `project` and `owners` to each item that has a file, where they are known. */
export async function attributed<Item extends { file?: string }>(
  workspace: Workspace,
  items: readonly Item[],
  findProject?: ProjectFinder,
): Promise<(Item & Attribution)[]> {
  if (!items.some(({ file }) => file)) return [...items];
  const { ownersOf } = await import('../repo/owners/owners.ts');
  const projectOf = findProject ?? (await projectsFromManifests(workspace));
  return items.map((item) => {
    if (!item.file) return item;
    const [project, owners] = [projectOf(item.file), ownersOf(workspace, item.file)];
    return { ...item, ...(project !== undefined && { project }), ...(owners.length > 0 && { owners }) };
  });
}

export function withProjectsAndOwners(
  workspace: Workspace,
  results: readonly Result[],
  findProject?: ProjectFinder,
): Promise<Result[]> {
  return Promise.all(
    results.map(async (result) => ({
      ...result,
      findings: await attributed(workspace, result.findings, findProject),
      fixed: await attributed(workspace, result.fixed, findProject),
    })),
  );
}

async function projectsFromManifests(workspace: Workspace): Promise<ProjectFinder> {
  const { projectOf } = await import('../repo/projects/projects.ts');
  return (file) => projectOf(workspace, file)?.name;
}
