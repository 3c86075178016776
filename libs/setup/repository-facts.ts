import { git } from '../repo/git/git.ts';
import { packageManagerOf } from '../repo/packages/package-manager.ts';
import { parseJsonc } from '../repo/settings/jsonc.ts';
import type { Workspace } from '../core/workspace.ts';
import { outdatedNx } from './installed.ts';

export type PackageManager = 'npm' | 'pnpm' | 'yarn-classic' | 'yarn' | 'bun';

export interface Packages {
  manager: PackageManager;
  lockfile?: string;
  /** `packageManager` in package.json chooses the manager's version. */
  isPinned: boolean;
  /** The major version of pnpm's lockfile format, which each release of pnpm insists on. */
  pnpmFormat?: string;
}

/** What `init` must know about a repository, to install Nx or to write a CI job. */
export interface RepositoryFacts {
  defaultBranch: string;
  nodeVersionFile?: string;
  /** Absent without a package.json. */
  packages?: Packages;
  /** Where the job finds the command: among the packages, in the Nx wrapper's installation, or nowhere yet. */
  verigraph: 'package' | 'wrapper' | 'absent';
  nx?: { isWrapper: boolean; verifyTarget: string };
}

interface Manifest {
  dependencies?: Record<string, unknown>;
  devDependencies?: Record<string, unknown>;
}

interface NxJson {
  defaultBase?: unknown;
  installation?: { plugins?: Record<string, unknown> };
  plugins?: (string | { plugin?: string; options?: Record<string, unknown> } | null)[];
}

const OLDEST_NODE = { major: 20, minor: 19 };

export function repositoryFacts(workspace: Workspace): RepositoryFacts {
  const manifest = readJson<Manifest>(workspace, 'package.json');
  const nxJson = outdatedNx(workspace) ? undefined : readJson<NxJson>(workspace, 'nx.json');
  const isListed = 'verigraph' in { ...manifest?.dependencies, ...manifest?.devDependencies };
  return {
    defaultBranch: defaultBranch(workspace.root, nxJson?.defaultBase),
    nodeVersionFile: ['.nvmrc', '.node-version'].find((file) => namesUsableNode(workspace, file)),
    packages: manifest && packagesOf(workspace),
    verigraph: isListed ? 'package' : nxJson?.installation?.plugins?.verigraph ? 'wrapper' : 'absent',
    nx: nxJson && { isWrapper: nxJson.installation !== undefined, verifyTarget: verifyTarget(nxJson) },
  };
}

function packagesOf(workspace: Workspace): Packages {
  const { name, pinnedMajor, lockfile } = packageManagerOf(workspace);
  const isPinned = pinnedMajor !== undefined;
  const isClassic = name === 'yarn' && (isPinned ? pinnedMajor === 1 : !workspace.isFile('.yarnrc.yml'));
  const pnpmLock = lockfile === 'pnpm-lock.yaml' ? workspace.readText(lockfile) : '';
  const [, pnpmFormat] = /^lockfileVersion: ['"]?(\d+)/m.exec(pnpmLock) ?? [];
  return { manager: isClassic ? 'yarn-classic' : name, lockfile, isPinned, pnpmFormat };
}

/** A name such as `lts/*` is taken on trust. */
function namesUsableNode(workspace: Workspace, file: string): boolean {
  if (!workspace.isFile(file)) return false;
  const [, major, minor = Infinity] = /^v?(\d+)(?:\.(\d+))?/i.exec(workspace.readText(file).trim()) ?? [];
  return !(
    Number(major) < OLDEST_NODE.major ||
    (Number(major) === OLDEST_NODE.major && Number(minor) < OLDEST_NODE.minor)
  );
}

function verifyTarget({ plugins }: NxJson): string {
  const entries = Array.isArray(plugins) ? plugins : [];
  const entry = entries.find((plugin) => typeof plugin === 'object' && plugin?.plugin === 'verigraph');
  const name = typeof entry === 'object' ? entry?.options?.verifyTargetName : undefined;
  return typeof name === 'string' ? name : 'verify';
}

/** The remote's word first. The current branch comes last, since setting up CI is often a branch's work. */
function defaultBranch(root: string, nxDefaultBase: unknown): string {
  const ask = (...args: string[]): string => git(root, args).stdout.toString().trim();
  const refs = ask('for-each-ref', '--format=%(refname)', 'refs/heads', 'refs/remotes/origin').split('\n');
  const exists = (name: string): boolean =>
    refs.includes(`refs/heads/${name}`) || refs.includes(`refs/remotes/origin/${name}`);
  const configured = typeof nxDefaultBase === 'string' ? [nxDefaultBase.replace(/^origin\//, '')] : [];
  return (
    ask('symbolic-ref', '--quiet', 'refs/remotes/origin/HEAD').replace('refs/remotes/origin/', '') ||
    [...configured, 'main', 'master', 'trunk', 'develop'].find(exists) ||
    ask('branch', '--show-current') ||
    'main'
  );
}

function readJson<Shape>(workspace: Workspace, path: string): Shape | undefined {
  return workspace.isFile(path) ? ((parseJsonc(workspace.readText(path), path) ?? {}) as Shape) : undefined;
}
