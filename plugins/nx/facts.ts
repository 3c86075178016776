import { randomUUID } from 'node:crypto';
import { lstatSync, readFileSync } from 'node:fs';
import type { Check } from '../../libs/core/check.ts';
import { memoised } from '../../libs/core/collections.ts';
import { today } from '../../libs/core/date.ts';
import { digest } from '../../libs/core/digest.ts';
import { packageFile } from '../../libs/core/package-files.ts';
import { filesDigest, inputFiles } from '../../libs/engine/input-digest.ts';
import { toolVersion } from '../../libs/process/tool-version.ts';
import { detectBubblewrap } from '../../libs/sandbox/bubblewrap.ts';
import type { Workspace } from '../../libs/workspace/workspace.ts';
import { isSpoilt } from './spoilt-hashes.ts';

/** What is known of the repository when a run starts. */
export interface Scene {
  workspace: Workspace;
  /** Leaves out the paths that the check, or a task before it, writes during the run. */
  withoutProducts(check: Check, paths: readonly string[]): string[];
}

/**
 * An input that Nx cannot hash. The pre-run hook puts its value in a variable, which the target lists as an input.
 * Checks share the variable of a fact that they share, since thousands of variables slow Nx down.
 */
export interface Fact {
  variable: string;
  value(scene: Scene): string | undefined | Promise<string>;
}

const LOCKFILES = `package-lock.json pnpm-lock.yaml yarn.lock bun.lock uv.lock poetry.lock Pipfile.lock requirements.txt
  go.sum Cargo.lock Gemfile.lock`.split(/\s+/);

const variables = new Map<string, string>();

function variableFor(...key: unknown[]): string {
  const text = JSON.stringify(key);
  return memoised(variables, text, () => `VERIGRAPH_INPUT_${digest(text).slice(0, 12).toUpperCase()}`);
}

export const BUILD: Fact = {
  variable: 'VERIGRAPH_INPUT_BUILD',
  value: () => readFileSync(packageFile('dist', 'build-id.txt'), 'utf8'),
};

export const DATE: Fact = { variable: 'VERIGRAPH_INPUT_DATE', value: today };

const PLATFORM: Fact = {
  variable: 'VERIGRAPH_INPUT_PLATFORM',
  value: ({ workspace }) => [process.platform, process.arch, process.version, filesDigest(workspace, LOCKFILES)].join(),
};

export function factsOf(check: Check): Fact[] {
  if (check.always) return [];
  const { env = [], tools, date } = check.inputs;
  const patterns = patternsVariable(check);
  return [
    BUILD,
    { variable: variableFor('links and modes', check.id), value: (scene) => linksAndModes(scene, check) },
    ...(patterns ? [{ variable: patterns, value: (scene: Scene) => matchesDigest(scene, check) }] : []),
    ...(writesInWorkingTree(check) ? [spoiltFact(check)] : []),
    ...(date ? [DATE] : []),
    ...(tools ? [PLATFORM, ...tools.map(toolFact)] : []),
    // Nx hashes an unset variable like an empty one.
    ...env.map((name) => ({
      variable: variableFor('is set', name),
      value: ({ workspace }: Scene) => (workspace.env[name] === undefined ? undefined : 'set'),
    })),
  ];
}

/** Holds the digest of the files that the check's patterns match. */
export function patternsVariable({ inputs, outputs, after }: Check): string | undefined {
  const { globs = [], exclude, diskGlobs = [], dependsOn } = inputs;
  if (globs.length + diskGlobs.length === 0) return undefined;
  return variableFor('patterns', globs, exclude, diskGlobs, dependsOn, after, outputs);
}

export function patternMatches(scene: Scene, check: Check): string[] {
  return scene.withoutProducts(check, inputFiles(scene.workspace, { ...check.inputs, files: [] }));
}

function matchesDigest(scene: Scene, check: Check): string {
  return filesDigest(scene.workspace, patternMatches(scene, check));
}

/** Such a check runs the user's command among the sources, where it may leave logs and coverage too. */
export function writesInWorkingTree({ outputs, inputs }: Check): boolean {
  return outputs !== undefined && inputs.tools !== undefined;
}

function spoiltFact(check: Check): Fact {
  return {
    variable: variableFor('spoilt', check.id),
    value: (scene) => (isSpoilt(scene.workspace, matchesDigest(scene, check)) ? randomUUID() : undefined),
  };
}

/** Unset for plain files, which Nx hashes well. */
function linksAndModes(scene: Scene, check: Check): string | undefined {
  const special = (check.inputs.files ?? []).filter((path) => isLinkOrExecutable(scene.workspace.absolute(path)));
  const kept = scene.withoutProducts(check, special);
  return kept.length > 0 ? filesDigest(scene.workspace, kept) : undefined;
}

function isLinkOrExecutable(path: string): boolean {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return stats !== undefined && (stats.isSymbolicLink() || (stats.mode & 0o100) !== 0);
  } catch {
    return true;
  }
}

function toolFact(name: string): Fact {
  return {
    variable: variableFor('tool', name),
    value: ({ workspace: { root, env } }) =>
      name === 'bwrap' ? String(detectBubblewrap(env).unavailable === undefined) : toolVersion(name, root, env),
  };
}
