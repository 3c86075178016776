import { lstatSync } from 'node:fs';
import { posix } from 'node:path';
import { groupBy, memoised } from '../../../core/collections.ts';
import { VerigraphError } from '../../../core/error.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { languageOf } from '../../../repo/code/languages.ts';
import { pathMatcher } from '../../../repo/files/patterns.ts';
import { MEGABYTE } from '../../../repo/files/read.ts';
import { fileRoles } from '../../../repo/tests/file-roles.ts';
import { hasTestName, isForTests, isMaintained, type FileRole } from '../../../repo/tests/path-roles.ts';
import { readTests } from '../../../repo/tests/read-tests.ts';
import type { Gate } from './settings.ts';

/** The languages in which faults can be planted. Baselines hold these names. */
export const LANGUAGES = ['js', 'python', 'go', 'rust'] as const;
export type Language = (typeof LANGUAGES)[number];

export interface CodeFile {
  path: string;
  language: Language;
  role: FileRole;
  /** The file exists for the tests that it declares. */
  isTest: boolean;
  /** Like `isTest`, but also true for a Rust source file with a module of tests. */
  hasTests: boolean;
  /** The folder of the nearest manifest, such as package.json or Cargo.toml. */
  package: string;
  /** The folder directly below the package that holds the file, or the package's own. */
  folder: string;
  /** Scripts, benchmarks, tests and the like, which teams often leave out of a gate on purpose. */
  isMinor: boolean;
  /** Nothing for a file that is a link or cannot be read. */
  text(): string | undefined;
}

const words = (text: string): Set<string> => new Set(text.split(/\s+/));

const MANIFESTS: Record<Language, string[]> = {
  js: ['package.json', 'project.json'],
  python: ['pyproject.toml', 'setup.py', 'setup.cfg'],
  go: ['go.mod'],
  rust: ['Cargo.toml'],
};
const MINOR_FOLDERS =
  words(`test tests spec specs test-d typings types e2e integration bin script scripts tool tools tasks
  xtask fuzz hack ci bench benches benchmark benchmarks perf config configs migrations stories`);
/** No gate is expected to look in these, unless they hold all the code. */
const SIDE_FOLDERS = words(`example examples sample samples demo demos playground doc docs website template templates
  public static assets cypress fixture __mocks__`);
const OUTPUT_FOLDERS = words('build out coverage target');
const NOT_SOURCE = /^\.|\.d\.[cm]?ts$|^(?:gulpfile|Gruntfile)\.|^(?:conftest\.py|build\.rs)$/;
/** Some JavaScript runners take these for tests, though ordinary code has such names too. */
const MAY_BE_A_TEST = /(?:^|\/)(?:specs\/|test[._-][^/]*$)|(?:[_-](?:test|spec)|[a-z](?:Test|Spec))\.\w+$/;
const USES_ASSERT = /['"](?:node:)?assert(?:\/strict)?['"]/;

/** The repository's code in these languages, shallowest first. */
export function listCodeFiles(workspace: Workspace, languages: readonly string[] = LANGUAGES): CodeFile[] {
  const listed = new Set(workspace.files);
  const roleOf = fileRoles(workspace);
  const packages = new Map<string, string>();
  const packageOf = (folder: string, language: Language): string =>
    memoised(packages, `${language} ${folder}`, () =>
      folder === '.' || MANIFESTS[language].some((name) => listed.has(`${folder}/${name}`))
        ? folder
        : packageOf(posix.dirname(folder), language),
    );

  const found = workspace.files.flatMap((path): CodeFile[] => {
    const language = plantingLanguageOf(path);
    if (!language || !languages.includes(language)) return [];
    const file = { path, language, role: roleOf(path), text: reader(workspace, path) };
    const hasTests = declaresTests(file);
    const isTest = hasTests && (language !== 'rust' || file.role === 'test');
    if (!isTest && (file.role === 'settings' || NOT_SOURCE.test(posix.basename(path)))) return [];
    const home = packageOf(posix.dirname(path), language);
    const [top = ''] = foldersBetween(home, path);
    const isHelper = isForTests(file.role) && !hasTestName(path);
    const isMinor = isTest || isHelper || MINOR_FOLDERS.has(top) || isMinorPackage(home);
    return [{ ...file, isTest, hasTests, package: home, folder: posix.join(home, top), isMinor }];
  });
  const depth = ({ path }: CodeFile): number => path.split('/').length;
  return found.sort((a, b) => depth(a) - depth(b));
}

/** The code that a gate is responsible for. */
export function codeInScope(code: readonly CodeFile[], { cwd, files }: Pick<Gate, 'cwd' | 'files'>): CodeFile[] {
  const start = posix.join(cwd, '.');
  const isListed = pathMatcher(files.length > 0 ? files : ['.']);
  const isUnder = (names: Set<string>, { path }: CodeFile): boolean =>
    foldersBetween(start, path).some((folder) => names.has(folder));
  const isHidden = ({ path, language }: CodeFile): boolean =>
    foldersBetween(start, path).some(
      (folder) => folder.startsWith('.') || (language === 'go' && folder.startsWith('_')),
    );
  const written = code.filter(
    (file) =>
      (start === '.' || file.path.startsWith(`${start}/`)) &&
      isListed(file.path) &&
      isMaintained(file.role) &&
      !isHidden(file) &&
      !OUTPUT_FOLDERS.has(posix.relative(file.package, file.folder)),
  );
  // A project may itself be called "demo".
  return [...groupBy(written, ({ isTest }) => isTest).values()].flatMap((group) => {
    const central = group.filter((file) => !isUnder(SIDE_FOLDERS, file));
    return central.length > 0 ? central : group;
  });
}

/** A package inside a folder of tests, tools or benchmarks is seldom a member of the workspace. */
export function isMinorPackage(folder: string): boolean {
  return folder.split('/').some((name) => MINOR_FOLDERS.has(name));
}

function plantingLanguageOf(path: string): Language | undefined {
  const language = languageOf(path);
  if (language !== 'javascript') return language;
  // The planted text is plain JavaScript, which is no valid Vue, Svelte or Astro component.
  return /[jt]sx?$/.test(path) ? 'js' : undefined;
}

function foldersBetween(ancestor: string, path: string): string[] {
  return path.split('/').slice(ancestor === '.' ? 0 : ancestor.split('/').length, -1);
}

/** A helper is often named like a test, or lies among the tests, so the name decides only where it leaves no doubt. */
function declaresTests({ path, language, role, text }: Pick<CodeFile, 'path' | 'language' | 'role' | 'text'>): boolean {
  // Tests of types are only compiled, so a test that fails when it runs cannot be modelled on one.
  if (/\.(?:test|spec)-d\.\w+$/.test(path)) return false;
  const isNamed = hasTestName(path);
  if (isNamed && (language === 'js' || language === 'go')) return true;
  const isCandidate = {
    js: role === 'test' || MAY_BE_A_TEST.test(path),
    python: isNamed,
    go: false,
    rust: language === 'rust' && /#\[[\w:]*test\b/.test(text() ?? ''),
  }[language];
  if (!isCandidate) return false;
  // A plain script declares no test, and fails by throwing.
  if (language === 'js' && role === 'test' && USES_ASSERT.test(text() ?? '')) return true;
  try {
    return (readTests(text() ?? '', path) ?? []).length > 0;
  } catch (error) {
    if (error instanceof VerigraphError) return role === 'test';
    throw error;
  }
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
