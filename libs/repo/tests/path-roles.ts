// What a file is for, judged by its path. This file imports nothing, because the agent hook loads it on every turn.

export type FileRole =
  /** A file that declares tests. */
  | 'test'
  /** Code that only tests use: helpers, mocks and set-up. */
  | 'test-support'
  /** Data for tests, such as snapshots and sample projects. It may be broken on purpose. */
  | 'fixture'
  | 'source'
  | 'document'
  /** Manifests, lockfiles, pipelines and the configuration of tools, including those written as code. */
  | 'settings'
  | 'vendored'
  | 'generated'
  /** Images, data and everything else. */
  | 'other';

/** What the rest of the repository says about a folder. The root folder is `''`. */
export interface FolderFacts {
  isPackage(folder: string): boolean;
  /** For a folder with a name such as `vendor`. Undefined when its files don't show whose code it holds. */
  holdsOthersCode(folder: string): boolean | undefined;
}

const words = (text: string): string[] => text.split(/\s+/);

export const TEST_FOLDERS = words('test tests Test Tests spec __tests__ __mocks__ e2e cypress');
/** These names mean the same wherever they stand. */
export const INSTALL_FOLDERS = words('node_modules bower_components site-packages .yarn _vendor vendored');
export const FIXTURE_FOLDERS = words('__fixtures__ __testfixtures__ test-fixtures testdata __snapshots__');
/** A product may have a feature with one of these names, so their place and contents decide. */
export const VENDOR_FOLDERS = words('vendor third_party third-party');

const GENERATED_FOLDERS = words('generated __generated__');
const ASSET_FOLDERS = words('static assets public wwwroot');
const FEATURE_PARENTS = words('features modules domains pages routes app');
/** Directly under a test folder, these hold the tests' inputs. */
const DATA_FOLDERS = words('data test_data test-data resources samples snapshots golden');
const SUPPORT_FOLDERS = words('__mocks__ helpers helper utils util support common _helpers _utils');

const CODE_EXTENSIONS =
  words(`js cjs mjs ts cts mts jsx tsx vue svelte astro py pyi go rs java kt kts scala rb swift cs php
  c cc cpp h hpp dart ex exs lua zig sh bash bats`);
/** Every file whose role may be source, test or test support. */
export const CODE_GLOB = `**/*.{${CODE_EXTENSIONS.join(',')}}`;
const CODE = new RegExp(`\\.(?:${CODE_EXTENSIONS.join('|')})$`);
const DOCUMENT = /\.(?:mdx?|markdown|rst|adoc)$|^(?:README|LICEN[CS]E|CHANGELOG|COPYING|NOTICE)(?:\.txt)?$/i;
const GENERATED_NAME =
  /\.(?:generated|gen|min)\.(?:[cm]?js|tsx?|go)$|\.pb\.go$|_pb2(?:_grpc)?\.py$|^\.pnp\.(?:cjs|loader\.mjs)$/;
const SNAPSHOT = /\.(?:snap|golden|ambr)$/;
const TEST_NAME = new RegExp(
  [
    String.raw`(?:\.(?:test|spec|test-d|spec-d|e2e-spec|e2e|cy)|_test)\.(?:[cm]?[jt]s|[jt]sx)$`,
    String.raw`_test\.(?:go|py|rb|exs|dart|c|cc|cpp)$|_spec\.rb$|^test_.*\.py$|^tests\.(?:py|rs)$|\.bats$`,
    String.raw`[a-z\d]Tests?\.(?:java|kt|scala|cs|php|swift)$`,
  ].join('|'),
);
const SETUP_NAME =
  /^conftest\.py$|^(?:(?:vitest|jest|tests?)[.-]setup|setupTests|setup-(?:tests|jest))\.(?:[cm]?[jt]s|[jt]sx)$/;
const HELPER_NAME = /^_|(?:^|[._-])(?:helpers?|utils?|setup|teardown|common|support|shared|mod)\.\w+$|\.d\.[cm]?ts$/i;
const SETTINGS_NAME = new RegExp(
  [
    String.raw`^\.[\w.-]*(?:rc|ignore|attributes|config)(?:\.[\w.]+)?$|^\.(?:env|flake8|golangci|gitlab-ci|pre-commit)`,
    String.raw`\.(?:config|conf|workspace|preset)(?:\.[\w-]+)?\.(?:[cm]?[jt]s|json|ya?ml)$`,
    String.raw`^(?:package|project|nx|turbo|lerna|biome|deno|composer|verigraph|pyrightconfig|[jt]sconfig(?:\..+)?)\.jsonc?$`,
    String.raw`^\.?(?:pyproject|Cargo|ruff|clippy|rustfmt|nextest)\.toml$|^\.?(?:tox|pytest|mypy)\.ini$`,
    String.raw`^(?:setup\.(?:py|cfg)|noxfile\.py|requirements.*\.txt|go\.(?:mod|sum|work)|pom\.xml|CODEOWNERS)$`,
    String.raw`^(?:(?:GNU)?[Mm]akefile|\.?[Jj]ustfile|[Tt]askfile\.ya?ml|Dockerfile|Gemfile|Jenkinsfile)$`,
    String.raw`\.(?:lock|mk|gradle|gradle\.kts)$|-lock\.(?:json|yaml)$|^pnpm-workspace\.yaml$`,
  ].join('|'),
);
const PIPELINE = /^\.(?:github|gitlab|circleci|buildkite)\/.*\.ya?ml$/;

const ROOT_ONLY: FolderFacts = { isPackage: (folder) => folder === '', holdsOthersCode: () => undefined };

/** Takes a relative path with forward slashes. Where there is a workspace, `fileRoles` knows more. */
export function roleOfPath(path: string, facts: FolderFacts = ROOT_ONLY): FileRole {
  const folders = path.split('/');
  const name = folders.pop() ?? '';
  const role = roleOfFolders(folders, name, facts);
  if (role) return role;
  if (GENERATED_NAME.test(name)) return 'generated';
  if (SNAPSHOT.test(name)) return 'fixture';
  if (TEST_NAME.test(name)) return 'test';
  if (SETUP_NAME.test(name)) return 'test-support';
  if (SETTINGS_NAME.test(name) || PIPELINE.test(path)) return 'settings';
  if (DOCUMENT.test(name)) return 'document';

  const testFolder = folders.findIndex((folder) => TEST_FOLDERS.includes(folder));
  if (!CODE.test(name)) return testFolder === -1 ? 'other' : 'fixture';
  if (testFolder === -1)
    return /^test\.[cm]?[jt]s$/.test(name) && facts.isPackage(folders.join('/')) ? 'test' : 'source';
  // Mocha, AVA and Cargo run any file in the folder. The other languages' runners go by the name.
  const mayBeRun = /\.(?:[cm]?[jt]s|[jt]sx|rs|sh)$/.test(name) && !HELPER_NAME.test(name);
  if (!mayBeRun && DATA_FOLDERS.includes(folders[testFolder + 1] ?? '')) return 'fixture';
  const isSupport = folders.slice(testFolder).some((folder) => SUPPORT_FOLDERS.includes(folder));
  return mayBeRun && !isSupport ? 'test' : 'test-support';
}

/** True for the roles that exist only for the tests' sake. */
export function isForTests(role: FileRole): boolean {
  return role === 'test' || role === 'test-support' || role === 'fixture';
}

/** False for fixtures, vendored code and generated code, which nobody maintains by the project's rules. */
export function isMaintained(role: FileRole): boolean {
  return role !== 'fixture' && role !== 'vendored' && role !== 'generated';
}

export function isInTestFolder(path: string): boolean {
  return path.split('/').some((name, at, all) => at < all.length - 1 && TEST_FOLDERS.includes(name));
}

/** True when a runner would take the file for a test by its name, wherever it lies. */
export function hasTestName(path: string): boolean {
  return TEST_NAME.test(path.slice(path.lastIndexOf('/') + 1));
}

function roleOfFolders(folders: readonly string[], file: string, facts: FolderFacts): FileRole | undefined {
  for (const [at, name] of folders.entries()) {
    if (INSTALL_FOLDERS.includes(name)) return 'vendored';
    if (FIXTURE_FOLDERS.includes(name)) return 'fixture';
    if (GENERATED_FOLDERS.includes(name)) return 'generated';
    if (name === 'fixtures' && !isFeature(folders.slice(0, at))) return 'fixture';
    if (name === 'dist' && isBuildOutput(folders.slice(0, at), file, facts)) return 'generated';
    if (VENDOR_FOLDERS.includes(name) && isVendorFolder(folders.slice(0, at), name, facts)) return 'vendored';
  }
  return undefined;
}

function isFeature(parents: readonly string[]): boolean {
  const isAmongTests = parents.some((name) => TEST_FOLDERS.includes(name));
  return !isAmongTests && parents.includes('src') && FEATURE_PARENTS.includes(parents.at(-1) ?? '');
}

function isBuildOutput(parents: readonly string[], file: string, facts: FolderFacts): boolean {
  // No build writes Go, Rust, Python or TypeScript source into `dist`.
  if (/\.(?:go|rs|py|tsx)$|(?<!\.d)\.[cm]?ts$/.test(file) && !facts.isPackage(parents.join('/'))) return false;
  return !parents.includes('src') || facts.isPackage(parents.join('/'));
}

function isVendorFolder(parents: readonly string[], name: string, facts: FolderFacts): boolean {
  return (
    facts.holdsOthersCode([...parents, name].join('/')) ??
    (facts.isPackage(parents.join('/')) || parents.some((parent) => ASSET_FOLDERS.includes(parent)))
  );
}
