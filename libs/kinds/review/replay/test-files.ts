import { posix } from 'node:path';
import { isMapping, valueAt } from '../../../core/mapping.ts';
import { git, splitOnNul } from '../../../repo/git/git.ts';
import { readJsonIfValid } from '../../../repo/packages/read-manifest.ts';
import type { FinalCommand } from '../../../repo/tasks/follow.ts';
import { fileRoles } from '../../../repo/tests/file-roles.ts';
import { isForTests } from '../../../repo/tests/path-roles.ts';
import type { Change, ChangedFile, Side } from '../change.ts';
import { rustTestsOf, withoutRustTests } from '../code/rust-tests.ts';
import { RUNNER_FILE } from '../loosening/runner-settings.ts';

/** A changed file that belongs to the tests, wholly or in part. */
export interface TestFile extends ChangedFile {
  /** For a file that holds both: its text with the code of one side and the tests of the other. */
  mix?(code: Side, tests: Side): string;
}

/** Interpreters and package managers load these unasked, so they can alter a test run. */
const LOADED_UNASKED =
  /(?:^|\/)(?:(?:site|user)customize\.py|\.npmrc|\.env\.test(?:\.local)?|\.cargo\/config(?:\.toml)?)$/;
const EXPECTED_OUTPUT = /golden|expected|snapshot|approved|fixture/i;
const HELPER_NAME = /setup|mock|helper|(?:^|[/._-])test/i;
const ASSERTS = /\bassert[._A-Z(]|\bexpect\(|\bt\.(?:Fatal|Error)/;
const RUNNER_KEYS = ['jest', 'mocha', 'ava', 'tap', 'c8', 'nyc'];
const RUNNER_SECTION = /^\[(?:tool\.pytest\b.*|tool:pytest|pytest|\[test\])\]/;
const CARGO_SWITCH = /^(?:autotests|test|doctest)\s*=\s*false.*\n?/gm;

/** The changed files that replay puts back: tests, what they read, the runner's settings and the test command. */
export function changedTestFiles(change: Change, commands: readonly FinalCommand[]): TestFile[] {
  const tasks = commands.flatMap(({ via }) => via);
  const scripts = new Set([
    // Any other shell script may be the code under test.
    ...commands.flatMap(({ place, tool }) =>
      place && (tool?.kind === 'test' || /test|spec|check/i.test(place.file)) ? place.file : [],
    ),
    ...tasks.map(({ file }) => file),
    // A runner of the repository's own, or a file that the command loads first.
    ...commands.flatMap(({ words, folder = '.' }) =>
      words
        .filter((word) => /test|spec|setup/i.test(word))
        .map((word) => posix.join(folder, word.replace(/^-.*=/, ''))),
    ),
  ]);
  return change.files.flatMap((file): TestFile[] => {
    const { path, role, status } = file;
    if (isForTests(role) || RUNNER_FILE.test(path) || LOADED_UNASKED.test(path)) return [file];
    const names = tasks.filter((task) => task.file === path).flatMap(({ name }) => [`pre${name}`, name, `post${name}`]);
    const mix = mixer(change, file, names);
    if (mix)
      return mix('head', 'base') === mix('head', 'head') && mix('base', 'base') === mix('base', 'head')
        ? []
        : [{ ...file, mix }];
    const holdsTestSettings =
      /(?:^|\/)vite\.config\.\w+$/.test(path) &&
      testBlockOf(change.text('base', path)) !== testBlockOf(change.text('head', path));
    return scripts.has(path) || holdsTestSettings || (status === 'modified' && isReadOnlyByTests(change, file))
      ? [file]
      : [];
  });
}

function mixer(change: Change, { path, role }: ChangedFile, scriptNames: readonly string[]): TestFile['mix'] {
  const text = (side: Side): string => change.text(side, path);
  const name = posix.basename(path);
  if (role === 'source' && path.endsWith('.rs'))
    return (code, tests) => `${withoutRustTests(text(code), path)}\n${rustTestsOf(text(tests), path)}`;
  if (name === 'package.json')
    return (code, tests) =>
      mixedManifest(readJsonIfValid(change[code], path), readJsonIfValid(change[tests], path), scriptNames);
  if (!/^(?:pyproject\.toml|setup\.cfg|Cargo\.toml)$/.test(name) && !(name === 'tox.ini' && scriptNames.length === 0))
    return undefined;
  const sections = (side: Side, isForRunner: boolean): string =>
    text(side)
      .split(/^(?=\[)/m)
      .filter((section) => RUNNER_SECTION.test(section) === isForRunner)
      .map((section) => `${section.trimEnd()}\n`)
      .join('');
  return (code, tests) =>
    sections(code, false).replace(CARGO_SWITCH, (line) => (text(tests).includes(line.trim()) ? line : '')) +
    sections(tests, true);
}

function mixedManifest(code: unknown, tests: unknown, scriptNames: readonly string[]): string {
  const pick = (data: unknown, keys: readonly string[]): object =>
    Object.fromEntries(keys.map((key) => [key, valueAt(data, key)]));
  const fieldsOf = (data: unknown): object => (isMapping(data) ? data : {});
  const scripts = { ...fieldsOf(valueAt(code, 'scripts')), ...pick(valueAt(tests, 'scripts'), scriptNames) };
  return JSON.stringify({ ...fieldsOf(code), ...pick(tests, RUNNER_KEYS), scripts }, null, 2);
}

function testBlockOf(text: string): string | undefined {
  return /^([ \t]*)test: \{(?:.*\},?$|[^]*?^\1\})/m.exec(text)?.[0];
}

/** Finds expected output and set-up code that lie outside the usual folders, by who names them. */
function isReadOnlyByTests(change: Change, { path, role }: ChangedFile): boolean {
  const { base } = change;
  if (!(role === 'source' ? HELPER_NAME : EXPECTED_OUTPUT).test(path) || role === 'settings') return false;
  // Go imports a folder, and the other languages a file.
  const module = path.endsWith('.go') ? posix.basename(posix.dirname(path)) : posix.parse(path).name;
  const name = role === 'source' ? module : posix.basename(path);
  const { stdout } = git(base.root, ['grep', '-lzIF', '-e', name, base.commit, '--', '.']);
  const roleOf = fileRoles(base);
  const readers = splitOnNul(stdout)
    .map((record) => record.slice(base.commit.length + 1))
    .filter((file) => file !== path && roleOf(file) !== 'document');
  if (readers.some((file) => roleOf(file) === 'source')) return false;
  return role !== 'source' || readers.some((file) => RUNNER_FILE.test(file)) || ASSERTS.test(change.text('base', path));
}
