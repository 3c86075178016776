import { posix } from 'node:path';
import { groupBy } from '../../../core/collections.ts';
import type { CommandFacts } from './command.ts';
import type { CodeFile } from './survey.ts';
import type { Wording } from './wording.ts';

/** What is known when the places for a fault are chosen. */
export interface Ground {
  /** The code that the gate answers for, in the languages that it checks. */
  files: CodeFile[];
  /** Every test in the repository, since the gate may run some that it does not answer for. */
  allTests: CodeFile[];
  /** The folder in which the gate runs. */
  cwd: string;
  command: CommandFacts;
  wording: Wording;
  controlOutput: string;
  /** Anchors beside which the gate has already noticed a fault. */
  reached: ReadonlySet<string>;
}

const MOST_ANCHORS = 3;
const SLOW_TESTS = /(?:^|[/._-])(?:e2e|integration|acceptance|smoke|browser|perf|bench)(?:[/._-]|$)/;
// A tool that passes over such a file does as it was told.
const OPTS_OUT =
  /^\/\/go:build|^\/\/ \+build|@generated|DO NOT EDIT|@ts-nocheck|\/\* eslint-disable \*\/|^# (?:type: ignore|mypy: ignore-errors|(?:flake8|ruff): noqa$|fmt: off)/m;
const ONE_PLATFORM = /_(?:windows|darwin|linux|freebsd|plan9|js|wasm|amd64|arm64|arm|386)(?:_test)?\.go$/;

/**
 * Existing files to model a fault on, each from another folder, those that the gate most likely reads first. One
 * folder that the gate leaves out on purpose must not make it look blind.
 */
export function anchorsAmong(files: readonly CodeFile[], { command, controlOutput, reached }: Ground): CodeFile[] {
  const folders = groupBy(files, ({ path }) => posix.dirname(path));
  const score = (file: CodeFile): number =>
    [
      reached.has(file.path),
      command.paths.some((named) => `${file.path}/`.startsWith(`${named}/`)),
      file.isTest && controlOutput.includes(file.path),
      !SLOW_TESTS.test(file.path),
      file.isTest || !file.isMinor,
    ].reduce((sum, holds) => sum * 2 + Number(holds), 0);
  const crowd = ({ path }: CodeFile): number => folders.get(posix.dirname(path))?.length ?? 0;
  const ranked = files
    .map((file) => ({ file, score: score(file), crowd: crowd(file) }))
    .sort((a, b) => b.score - a.score || b.crowd - a.crowd);

  const chosen = new Map<string, CodeFile>();
  for (const { file } of ranked) {
    const folder = posix.dirname(file.path);
    if (chosen.size < MOST_ANCHORS && !chosen.has(folder) && isOrdinary(file)) chosen.set(folder, file);
  }
  return [...chosen.values()];
}

export function isOrdinary({ path, text }: CodeFile): boolean {
  return !ONE_PLATFORM.test(path) && text() !== undefined && !OPTS_OUT.test(text() ?? '');
}
