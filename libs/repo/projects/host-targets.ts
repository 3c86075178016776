// Reads Nx targets and package scripts from their files, for the commands that run without Nx.
import { posix } from 'node:path';
import { memoised } from '../../core/collections.ts';
import { entriesAt, stringsAt, valueAt } from '../../core/mapping.ts';
import type { Workspace } from '../../core/workspace.ts';
import { readJsonIfValid } from '../packages/read-manifest.ts';
import { nxTargetsIn } from '../tasks/nx-targets.ts';
import { foldersWith } from './project.ts';
import { targetsNamedIn } from './target-names.ts';

/** Any folder with a project.json or a package.json, whether or not it is a member of a workspace. */
export interface HostProject {
  name: string;
  folder: string;
  tags: string[];
  /** Its package.json. */
  manifest: unknown;
  /** The `nx` key of its package.json, then its project.json. The later one wins. */
  settings: unknown[];
}

export interface HostTarget {
  /** `project:target`. */
  id: string;
  name: string;
  project: HostProject;
  /** False for a target that no file declares. An Nx plugin may still infer it. */
  isDeclared: boolean;
  /** Patterns from the repository's root. */
  outputs: string[];
  /** The file patterns among its Nx inputs, from the repository's root. Absent when it declares no inputs. */
  inputs?: string[];
  /** The `project:target` names and the projects in its own `dependsOn`. */
  dependsOn: string[];
}

const projectLists = new WeakMap<Workspace, HostProject[]>();

export function hostProjects(workspace: Workspace): HostProject[] {
  return memoised(projectLists, workspace, () => {
    const folders = ['project.json', 'package.json'].flatMap((name) => foldersWith(workspace.files, name));
    return [...new Set(folders)].map((folder) => {
      const manifest = readJsonIfValid(workspace, posix.join(folder, 'package.json'));
      const settings = [valueAt(manifest, 'nx'), readJsonIfValid(workspace, posix.join(folder, 'project.json'))];
      const name = [manifest, ...settings].flatMap((it) => stringsAt(it, 'name')).at(-1) ?? posix.basename(folder);
      return { name, folder, tags: settings.flatMap((it) => stringsAt(it, 'tags')), manifest, settings };
    });
  });
}

/** The targets that a name such as `cli:build` or `*:test` may stand for. */
export function hostTargets(workspace: Workspace, name: string): HostTarget[] {
  return hostProjects(workspace).flatMap((project) =>
    targetsNamedIn(project, name).map((target) => readTarget(workspace, project, target)),
  );
}

function readTarget(workspace: Workspace, project: HostProject, name: string): HostTarget {
  const nxJson = readJsonIfValid(workspace, 'nx.json');
  const declared = nxTargetsIn(workspace, project.folder).find((it) => it.name === name)?.settings;
  const target = declared ?? Object.fromEntries(entriesAt(nxJson, 'targetDefaults', name));
  const fill = (pattern: string): string => fillIn(pattern, project, target.options);
  const namedInputs = new Map([nxJson, ...project.settings].flatMap((it) => entriesAt(it, 'namedInputs')));
  const outputs = target.outputs ? stringsAt(target, 'outputs') : defaultOutputs(name, target.options);
  return {
    id: `${project.name}:${name}`,
    name,
    project,
    isDeclared: declared !== undefined || valueAt(project.manifest, 'scripts', name) !== undefined,
    outputs: outputs.map(fill),
    inputs: target.inputs ? filePatterns(target.inputs, namedInputs).map(fill) : undefined,
    dependsOn: entriesAt(target, 'dependsOn').flatMap(([, edge]) =>
      typeof edge === 'string' ? edge : stringsAt(edge, 'projects'),
    ),
  };
}

/** Writes out named inputs. Variables, commands and the inputs of other projects are left out. */
function filePatterns(inputs: unknown, namedInputs: ReadonlyMap<string, unknown>): string[] {
  return entriesAt(inputs).flatMap(([, input]) => {
    const [text = ''] = [...stringsAt(input), ...stringsAt(input, 'fileset'), ...stringsAt(input, 'input')];
    const others = new Map([...namedInputs].filter(([name]) => name !== text));
    if (namedInputs.has(text)) return filePatterns(namedInputs.get(text), others);
    if (text === 'default') return ['{projectRoot}/**/*'];
    return /^!?\{\w+Root\}/.test(text) ? [text] : [];
  });
}

function fillIn(pattern: string, { name, folder }: HostProject, options: unknown): string {
  const values = new Map<string, unknown>([
    ...Object.entries({ projectName: name, projectRoot: folder, workspaceRoot: '.' }),
    ...entriesAt(options).map(([key, value]) => [`options.${key}`, value] as const),
  ]);
  const fill = (text: string): string =>
    text.replace(/\{([\w.]+)\}/g, (token, key: string) => stringsAt(values.get(key))[0] ?? token);
  // Twice, because an option may itself name the project's root.
  const filled = fill(fill(pattern));
  return filled.startsWith('!') ? `!${posix.normalize(filled.slice(1))}` : posix.normalize(filled);
}

/** What Nx assumes when a target declares no outputs. */
function defaultOutputs(target: string, options: unknown): string[] {
  const outputPaths = stringsAt(options, 'outputPath');
  if (outputPaths.length > 0 || (target !== 'build' && target !== 'prepare')) return outputPaths;
  return ['dist/{projectRoot}', '{projectRoot}/dist', '{projectRoot}/build', '{projectRoot}/public'];
}
