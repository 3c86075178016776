import { git } from '../repo/git/git.ts';
import { JAVASCRIPT, ecosystemOfManifest } from '../repo/packages/manifests.ts';
import { packageManagerOf } from '../repo/packages/package-manager.ts';
import { parseJsonc } from '../repo/settings/jsonc.ts';
import type { Workspace } from '../core/workspace.ts';
import { outdatedNx } from './installed.ts';
import { ownTarballs } from './own-tarball.ts';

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
  /** Where the job finds the command: among the packages, in the Nx wrapper's installation, in a tarball, or nowhere yet. */
  verigraph: 'package' | 'wrapper' | 'tarball' | 'absent';
  /** The version, path or URL that package.json gives for verigraph. */
  dependency?: string;
  /** Those besides JavaScript that have a manifest near the top. The job installs nothing for them. */
  otherEcosystems: string[];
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
  const { verigraph: dependency } = { ...manifest?.dependencies, ...manifest?.devDependencies };
  return {
    defaultBranch: defaultBranch(workspace.root, nxJson?.defaultBase),
    nodeVersionFile: ['.nvmrc', '.node-version'].find((file) => namesUsableNode(workspace, file)),
    packages: manifest && packagesOf(workspace),
    verigraph: dependency === undefined ? placeOutsidePackages(workspace, nxJson) : 'package',
    dependency: typeof dependency === 'string' ? dependency : undefined,
    otherEcosystems: otherEcosystems(workspace),
    nx: nxJson && { isWrapper: nxJson.installation !== undefined, verifyTarget: verifyTarget(nxJson) },
  };
}

function placeOutsidePackages(workspace: Workspace, nxJson: NxJson | undefined): RepositoryFacts['verigraph'] {
  if (nxJson?.installation?.plugins?.verigraph) return 'wrapper';
  return ownTarballs(workspace).length > 0 ? 'tarball' : 'absent';
}

function otherEcosystems({ files }: Workspace): string[] {
  // This depth reaches `services/api/go.mod`, and leaves out most fixtures and examples.
  const found = files.filter((path) => path.split('/').length <= 3).flatMap((path) => ecosystemOfManifest(path) ?? []);
  return [...new Set(found.filter((it) => it !== JAVASCRIPT).map(({ name }) => name))].sort();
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
