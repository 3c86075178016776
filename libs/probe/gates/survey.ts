import { lstatSync } from 'node:fs';
import { posix } from 'node:path';
import { memoised } from '../../core/collections.ts';
import { VerigraphError } from '../../core/error.ts';
import { MEGABYTE } from '../../workspace/read.ts';
import { matcher, type Workspace } from '../../workspace/workspace.ts';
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
// No gate is expected to look here.
const FOREIGN_FOLDERS =
  words(`node_modules vendor third_party third-party fixture fixtures __fixtures__ testdata __mocks__
  __snapshots__ example examples sample samples demo demos playground doc docs website template templates generated
  __generated__ public static assets cypress`);
const OUTPUT_FOLDERS = words('dist build out coverage');
const NOT_SOURCE =
  /^\.|\.(?:d\.[cm]?ts|min\.js|conf(?:ig)?\.(?:\w+\.)?\w+|pb\.go)$|^(?:gulpfile|Gruntfile)\.|^(?:setup|conftest|noxfile)\.py$/;
const DECLARES_JS_TESTS = /(?<![\w.])(?:test|it|describe)(?:\.\w+)?\s?\(/;
const USES_ASSERT = /['"](?:node:)?assert(?:\/strict)?['"]/;

/** The code that the gate answers for, shallowest first. */
export function surveyCode(workspace: Workspace, { cwd, files }: Pick<Gate, 'cwd' | 'files'>): CodeFile[] {
  const listed = new Set(workspace.files);
  const packages = new Map<string, string>();
  const packageOf = (folder: string, language: Language): string =>
    memoised(packages, `${language} ${folder}`, () =>
      folder === '.' || MANIFESTS[language].some((name) => listed.has(`${folder}/${name}`))
        ? folder
        : packageOf(posix.dirname(folder), language),
    );

  const start = posix.join(cwd, '.');
  const found = workspace.files.filter(scopeOf(start, files)).flatMap((path): CodeFile[] => {
    const language = languageOf(path);
    const name = posix.basename(path);
    if (!language || NOT_SOURCE.test(name)) return [];
    const home = packageOf(posix.dirname(path), language);
    const folders = foldersBetween(home, path);
    const [top = ''] = folders;
    if (OUTPUT_FOLDERS.has(top) || isForeign(foldersBetween(start, path), language)) return [];
    const text = reader(workspace, path);
    const inTestFolder = folders.some((folder) => TEST_FOLDERS.has(folder));
    const isTest = isTestFile(name, language, inTestFolder, text);
    const isMinor = isTest || inTestFolder || MINOR_FOLDERS.has(top);
    return [{ path, language, isTest, package: home, folder: posix.join(home, top), isMinor, text }];
  });
  const depth = ({ path }: CodeFile): number => path.split('/').length;
  return found.sort((a, b) => depth(a) - depth(b));
}

function languageOf(path: string): Language | undefined {
  if (/\.(?:[cm]?[jt]s|[jt]sx)$/.test(path)) return 'js';
  return path.endsWith('.py') ? 'python' : path.endsWith('.go') ? 'go' : undefined;
}

function scopeOf(start: string, files: readonly string[]): (path: string) => boolean {
  const withContents = (pattern: string): string[] => [posix.join(pattern, '.'), posix.join(pattern, '**')];
  const include = files.filter((pattern) => !pattern.startsWith('!')).flatMap(withContents);
  const exclude = files.flatMap((pattern) => (pattern.startsWith('!') ? withContents(pattern.slice(1)) : []));
  const isWanted = matcher(include.length > 0 ? include : ['**'], exclude);
  return (path) => (start === '.' || path.startsWith(`${start}/`)) && isWanted(path);
}

function foldersBetween(ancestor: string, path: string): string[] {
  return path.split('/').slice(ancestor === '.' ? 0 : ancestor.split('/').length, -1);
}

function isForeign(folders: readonly string[], language: Language): boolean {
  const hidden = language === 'go' ? /^[._]/ : /^\./;
  return folders.some((folder) => hidden.test(folder) || FOREIGN_FOLDERS.has(folder));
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
