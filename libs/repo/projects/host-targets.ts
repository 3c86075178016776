import { posix } from 'node:path';
import type { Dependency } from '../../core/kind.ts';
import { parseJsonc } from '../settings/jsonc.ts';
import type { Workspace } from '../../core/workspace.ts';

interface Target {
  outputs?: string[];
  options?: Record<string, unknown>;
}

interface Manifest {
  name?: string;
  targets?: Record<string, Target>;
  scripts?: Record<string, string>;
  nx?: Manifest;
  targetDefaults?: Record<string, Target>;
}

/** Every way to read `project:target`, since both names may hold colons. */
export function targetReadings(name: string): { project: string; target: string }[] {
  return [...name.matchAll(/:/g)].map(({ index }) => ({
    project: name.slice(0, index),
    target: name.slice(index + 1),
  }));
}

/** Finds a target's outputs without Nx, from project.json, package.json and nx.json. Inferred targets are not seen. */
export function resolveHostTarget(workspace: Workspace, name: string): Dependency {
  const folders = new Set(workspace.match(['**/project.json', '**/package.json']).map((path) => posix.dirname(path)));
  for (const folder of folders) {
    const project = readManifest(workspace, `${folder}/project.json`);
    const { nx, scripts, name: packageName } = readManifest(workspace, `${folder}/package.json`);
    const projectName = project.name ?? nx?.name ?? packageName ?? posix.basename(folder);
    const target = targetReadings(name).find((reading) => reading.project === projectName)?.target;
    if (target === undefined) continue;
    const own = [nx?.targets?.[target], project.targets?.[target]];
    if (!own.some(Boolean) && !scripts?.[target]) continue;
    const layers = [readManifest(workspace, 'nx.json').targetDefaults?.[target], ...own];
    const merged = Object.assign({}, ...layers) as Target;
    return { target: name, outputs: outputsOf(merged, target, projectName, folder) };
  }
  return { target: name };
}

function outputsOf(
  { outputs, options = {} }: Target,
  target: string,
  projectName: string,
  projectRoot: string,
): string[] {
  const values: Record<string, unknown> = { projectName, projectRoot, workspaceRoot: '.' };
  for (const [key, value] of Object.entries(options)) values[`options.${key}`] = value;
  const fill = (text: string): string =>
    text.replace(/\{([\w.]+)\}/g, (token, key: string) => (typeof values[key] === 'string' ? values[key] : token));
  return (outputs ?? nxDefaultOutputs(target, options)).map((output) => {
    // Twice, because an option may itself name the project's root.
    const filled = fill(fill(output));
    return filled.startsWith('!') ? `!${posix.normalize(filled.slice(1))}` : posix.normalize(filled);
  });
}

function nxDefaultOutputs(target: string, options: Record<string, unknown>): string[] {
  if (typeof options.outputPath === 'string') return [options.outputPath];
  if (target !== 'build' && target !== 'prepare') return [];
  return ['dist/{projectRoot}', '{projectRoot}/dist', '{projectRoot}/build', '{projectRoot}/public'];
}

function readManifest(workspace: Workspace, path: string): Manifest {
  try {
    return (parseJsonc(workspace.readText(path), path) ?? {}) as Manifest;
  } catch {
    // A broken manifest elsewhere in the repository says nothing about this target.
    return {};
  }
}
