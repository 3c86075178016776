import { lstatSync } from 'node:fs';
import { posix } from 'node:path';
import { groupBy, memoised } from '../../../core/collections.ts';
import { VerigraphError } from '../../../core/error.ts';
import { pathMatcher } from '../../../repo/files/patterns.ts';
import { MEGABYTE } from '../../../repo/files/read.ts';
import type { Workspace } from '../../../core/workspace.ts';
import type { Gate } from './settings.ts';

export type Language = 'js' | 'python' | 'go';

export interface CodeFile {
  path: string;
  language: Language;
  isTest: boolean;
  /** The folder of the nearest package.json, pyproject.toml or go.mod. */
  package: string;
  /** The folder directly below the package that holds the file, or the package's own. */
  folder: string;
  /** Scripts, benchmarks, tests and the like. */
  isMinor: boolean;
  /** Nothing for a file that is a link or cannot be read. */
  text(): string | undefined;
}

const words = (text: string): Set<string> => new Set(text.split(/\s+/));

const MANIFESTS: Record<Language, string[]> = {
  js: ['package.json', 'project.json'],
  python: ['pyproject.toml', 'setup.py', 'setup.cfg'],
  go: ['go.mod'],
};
const TEST_NAMES: Record<Language, RegExp> = {
  js: /(?:^|[._-])(?:test|spec)\.\w+$|[a-z](?:Test|Spec)\.\w+$|^test[._-](?!d\.)/,
  python: /^test_.*\.py$|_test\.py$|^tests?\.py$/,
  go: /_test\.go$/,
};
const TEST_FOLDERS = words('test tests __tests__ spec specs');
const MINOR_FOLDERS = words(`${[...TEST_FOLDERS].join(' ')} test-d typings types e2e integration bin script scripts tool
  tools tasks hack ci bench benchmark benchmarks perf config configs migrations stories`);
// No gate is expected to look in these three.
const FOREIGN_FOLDERS = words(`node_modules vendor third_party third-party fixture fixtures __fixtures__ testdata
  __mocks__ __snapshots__ generated __generated__`);
const SIDE_FOLDERS = words(`example examples sample samples demo demos playground doc docs website template templates
  public static assets cypress`);
const OUTPUT_FOLDERS = words('dist build out coverage');
const NOT_SOURCE =
  /^\.|\.(?:d\.[cm]?ts|min\.js|conf(?:ig)?\.(?:\w+\.)?\w+|pb\.go)$|^(?:gulpfile|Gruntfile)\.|^(?:setup|conftest|noxfile)\.py$/;
const DECLARES_JS_TESTS = /(?<![\w.])(?:test|it|describe)(?:\.\w+)?\s?\(/;
const USES_ASSERT = /['"](?:node:)?assert(?:\/strict)?['"]/;

/** All the repository's code, shallowest first. */
export function surveyCode(workspace: Workspace): CodeFile[] {
  const listed = new Set(workspace.files);
  const packages = new Map<string, string>();
  const packageOf = (folder: string, language: Language): string =>
    memoised(packages, `${language} ${folder}`, () =>
      folder === '.' || MANIFESTS[language].some((name) => listed.has(`${folder}/${name}`))
        ? folder
        : packageOf(posix.dirname(folder), language),
    );

  const found = workspace.files.flatMap((path): CodeFile[] => {
    const language = languageOf(path);
    if (!language) return [];
    const home = packageOf(posix.dirname(path), language);
    const folders = foldersBetween(home, path);
    const [top = ''] = folders;
    const text = reader(workspace, path);
    const name = posix.basename(path);
    const inTestFolder = folders.some((folder) => TEST_FOLDERS.has(folder));
    const isTest = isTestFile(name, language, inTestFolder, text);
    if (!isTest && NOT_SOURCE.test(name)) return [];
    const isMinor = isTest || inTestFolder || MINOR_FOLDERS.has(top) || isMinorPackage(home);
    return [{ path, language, isTest, package: home, folder: posix.join(home, top), isMinor, text }];
  });
  const depth = ({ path }: CodeFile): number => path.split('/').length;
  return found.sort((a, b) => depth(a) - depth(b));
}

/** The code that a gate answers for. */
export function codeInScope(code: readonly CodeFile[], { cwd, files }: Pick<Gate, 'cwd' | 'files'>): CodeFile[] {
  const start = posix.join(cwd, '.');
  const isWanted = scopeOf(start, files);
  const isUnder = (names: Set<string>, { path }: CodeFile): boolean =>
    foldersBetween(start, path).some((folder) => names.has(folder));
  const isHidden = ({ path, language }: CodeFile): boolean =>
    foldersBetween(start, path).some(
      (folder) => folder.startsWith('.') || (language === 'go' && folder.startsWith('_')),
    );
  const written = code.filter(
    (file) =>
      isWanted(file.path) &&
      !isUnder(FOREIGN_FOLDERS, file) &&
      !isHidden(file) &&
      !OUTPUT_FOLDERS.has(posix.relative(file.package, file.folder)),
  );
  // A project may itself be called "demo".
  return [...groupBy(written, ({ isTest }) => isTest).values()].flatMap((group) => {
    const central = group.filter((file) => !isUnder(SIDE_FOLDERS, file));
    return central.length > 0 ? central : group;
  });
}

/** A package among tests, tools or benchmarks is seldom one of the workspace. */
export function isMinorPackage(folder: string): boolean {
  return folder.split('/').some((name) => MINOR_FOLDERS.has(name));
}

function languageOf(path: string): Language | undefined {
  if (/\.(?:[cm]?[jt]s|[jt]sx)$/.test(path)) return 'js';
  return path.endsWith('.py') ? 'python' : path.endsWith('.go') ? 'go' : undefined;
}

function scopeOf(start: string, files: readonly string[]): (path: string) => boolean {
  const isWanted = pathMatcher(files.length > 0 ? files : ['.']);
  return (path) => (start === '.' || path.startsWith(`${start}/`)) && isWanted(path);
}

function foldersBetween(ancestor: string, path: string): string[] {
  return path.split('/').slice(ancestor === '.' ? 0 : ancestor.split('/').length, -1);
}

function isTestFile(name: string, language: Language, inTestFolder: boolean, text: CodeFile['text']): boolean {
  const isNamed = TEST_NAMES[language].test(name);
  if (language === 'go' || !(isNamed || (inTestFolder && language === 'js'))) return isNamed;
  // A helper is often named like a test, or lies among the tests.
  if (language === 'python') return /def test/.test(text() ?? '');
  if (/\.(?:test|spec)\.\w+$/.test(name)) return true;
  const mayBeHelper = /^_|helper|util|setup|common|support/i.test(name);
  return DECLARES_JS_TESTS.test(text() ?? '') || (!mayBeHelper && USES_ASSERT.test(text() ?? ''));
}

function reader(workspace: Workspace, path: string): CodeFile['text'] {
  let read: { text?: string } | undefined;
  return () => {
    try {
      const isFile = (): boolean => lstatSync(workspace.absolute(path), { throwIfNoEntry: false })?.isFile() === true;
      read ??= isFile() ? { text: workspace.readText(path, MEGABYTE) } : {};
    } catch (error) {
      if (!(error instanceof VerigraphError)) throw error;
      read = {};
    }
    return read.text;
  };
}
