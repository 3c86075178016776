import { posix } from 'node:path';
import type { Workspace } from '../../core/workspace.ts';
import { matcher } from '../../repo/files/matcher.ts';
import { CONFIG_FILE, leavesRoot } from '../../repo/files/paths.ts';
import { normalPattern, pathMatcher } from '../../repo/files/patterns.ts';
import { projectOf } from '../../repo/projects/projects.ts';
import { TEST_CASE_FILES } from '../../repo/specs/spec-files.ts';
import { GateError } from './error.ts';
import type { GateSettings, ProjectSettings } from './settings.ts';

/**
 * The folders that `gate.projects` names, each with its settings. A later entry adds to an earlier one that covers the
 * same folder. A pattern leaves out the folders that have no specs, and says so in `notes`.
 */
export function eachProject(
  workspace: Workspace,
  { projects = {}, idPattern, env, timeoutSeconds }: GateSettings,
  notes: string[],
): { folder: string; name?: string; own: GateSettings }[] {
  const settingsOf = new Map<string, ProjectSettings>();
  const entries = Object.entries(projects).map(([key, own]) => ({ key, folders: foldersOf(workspace, key), own }));
  for (const { folders, own } of entries) {
    for (const folder of folders) settingsOf.set(folder, { ...settingsOf.get(folder), ...own });
  }
  const kept = new Set<string>();
  for (const { key, folders } of entries) {
    const withSpecs = folders.filter(
      (folder) => workspace.isFolder(key) || hasSpecs(workspace, folder, settingsOf.get(folder)),
    );
    if (withSpecs.length === 0) throw configError(`"gate.projects" has "${key}", which matches no folder with specs.`);
    for (const folder of withSpecs) kept.add(folder);
  }
  const leftOut = [...settingsOf.keys()].filter((folder) => !kept.has(folder));
  if (leftOut.length > 0) notes.push(`The gate leaves out these projects, which have no specs: ${leftOut.join(', ')}.`);

  return [...kept].sort().map((folder) => {
    const own = settingsOf.get(folder) ?? {};
    const outside = own.inputs?.find((path) =>
      leavesRoot(path[0] === '/' ? path : posix.join(folder, path.replace(/^!/, ''))),
    );
    if (outside) throw configError(`The input "${outside}" of ${folder} lies outside the repository.`);
    if (!own.results && !own.dependsOn?.length) throw configError(`${folder} needs "results" or "dependsOn".`);
    const dependsOn = own.dependsOn?.map((target) => `${nxName(workspace, folder)}:${target}`);
    return {
      folder,
      name: projectOf(workspace, folder)?.name,
      own: { idPattern, env, timeoutSeconds, ...own, dependsOn },
    };
  });
}

function foldersOf(workspace: Workspace, key: string): string[] {
  const pattern = normalPattern(key);
  if (pattern === '.')
    throw configError('"gate.projects" cannot name the root. Put its settings directly under "gate".');
  if (workspace.isFolder(pattern)) return [pattern];
  const folders = new Set<string>();
  for (const file of workspace.files) {
    for (let up = posix.dirname(file); up !== '.' && !folders.has(up); up = posix.dirname(up)) folders.add(up);
  }
  return [...folders].filter(matcher([pattern]));
}

function hasSpecs(workspace: Workspace, folder: string, { specs = TEST_CASE_FILES }: ProjectSettings = {}): boolean {
  const isSpec = pathMatcher([specs].flat());
  return workspace.files.some((file) => file.startsWith(`${folder}/`) && isSpec(file.slice(folder.length + 1)));
}

function nxName(workspace: Workspace, folder: string): string {
  const project = projectOf(workspace, folder);
  if (project?.folder === folder) return project.name;
  throw configError(`${folder} has "dependsOn", and no project.json or package.json makes it a project.`);
}

function configError(message: string): GateError {
  return new GateError('INVALID_CONFIG', message, { file: CONFIG_FILE });
}
