// `verify --project` judges one project by the configuration and the baseline of the whole repository.
import { posix } from 'node:path';
import type { Check } from '../core/check.ts';
import { VerigraphError } from '../core/error.ts';
import { hasError } from '../core/finding.ts';
import { nearMiss } from '../core/near-miss.ts';
import type { Result } from '../core/result.ts';
import type { Workspace } from '../core/workspace.ts';
import { normalPattern } from '../repo/files/patterns.ts';
import { projectOf, projectsOf } from '../repo/projects/projects.ts';
import { isBroken } from './discover.ts';
import { nxProjectNames } from './nx-record.ts';

export interface ProjectScope {
  /** The checks that judge the project, and those that they come after. */
  checks: Check[];
  /** Keeps of their results what concerns the project. */
  narrow(results: readonly Result[]): Result[];
  notes: string[];
}

/** `name` is a project's name, its package's name, or any folder. */
export function scopeToProject(workspace: Workspace, name: string, all: readonly Check[]): ProjectScope {
  const folder = folderOf(workspace, name);
  const project = projectsOf(workspace).find((it) => it.folder === folder);
  const holds = (file = ''): boolean =>
    file !== '' && (project ? projectOf(workspace, file) === project : file.startsWith(`${folder}/`));
  const inner = projectsOf(workspace).filter((it) => holds(posix.join(it.folder, 'package.json')));
  const names = [folder, ...inner.flatMap((it) => [it.name, it.folder])];

  const isOwn = (check: Check): boolean => isBroken(check) || holds(check.file) || names.includes(check.project ?? '');
  const isRepositoryWide = (check: Check): boolean => !isOwn(check) && !check.file && !check.project;
  const shared = all.filter((check) => isRepositoryWide(check) && check.judgesFileByFile);
  const leftOut = all.filter((check) => isRepositoryWide(check) && !check.judgesFileByFile);
  const [ownIds, sharedIds] = [idsOf(all.filter(isOwn)), idsOf(shared)];
  const needed = new Set([...ownIds, ...sharedIds]);
  // This loop also visits the ids that it adds.
  for (const id of needed) for (const before of all.find((it) => it.id === id)?.after ?? []) needed.add(before);

  function shareOf(result: Result): Result[] {
    if (ownIds.includes(result.check) || result.status === 'could-not-run') return [result];
    if (!sharedIds.includes(result.check)) return [];
    const findings = result.findings.filter(({ file }) => holds(file));
    const fixed = result.fixed.filter(({ file }) => holds(file));
    const status = result.status === 'failed' && !hasError(findings) ? 'passed' : result.status;
    return [{ ...result, findings, fixed, status, tables: undefined, details: undefined }];
  }

  const skipped =
    leftOut.length > 0 ? ` These judge the whole repository, and did not run: ${idsOf(leftOut).join(', ')}.` : '';
  return {
    checks: all.filter(({ id }) => needed.has(id)),
    narrow: (results) => results.flatMap(shareOf),
    notes: [`Only the findings in ${project?.name ?? folder} were judged.${skipped}`],
  };
}

function idsOf(checks: readonly Check[]): string[] {
  return checks.map(({ id }) => id);
}

function folderOf(workspace: Workspace, name: string): string {
  const projects = projectsOf(workspace);
  const folders = new Map([
    ...projects.flatMap(({ packageName, folder }) => (packageName ? [[packageName, folder] as const] : [])),
    ...Object.entries(nxProjectNames(workspace) ?? {}).map(([folder, nxName]) => [nxName, folder] as const),
    ...projects.map((project) => [project.name, project.folder] as const),
  ]);
  const path = normalPattern(name);
  const folder = folders.get(name) ?? (workspace.files.some((file) => file.startsWith(`${path}/`)) ? path : undefined);
  if (folder !== undefined) return folder;
  const close = nearMiss(name, [...folders.keys()]);
  const known = projects.length > 0 ? `The projects are ${projects.map((it) => it.name).join(', ')}.` : '';
  throw new VerigraphError(`There is no project or folder called "${name}".`, {
    advice: close ? `Did you mean "${close}"?` : known || 'This repository declares no projects. Give a folder.',
  });
}
