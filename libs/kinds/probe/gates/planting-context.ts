import { posix } from 'node:path';
import { groupBy } from '../../../core/collections.ts';
import { hasGeneratedHeader } from '../../../repo/tests/generated-header.ts';
import type { CommandFacts } from './command.ts';
import type { CodeFile } from './code-files.ts';
import type { TextContext } from './planted-text.ts';

/** What is known when the places for a fault are chosen. */
export interface PlantingContext {
  /** The code that the gate is responsible for, in the languages that it checks. */
  files: CodeFile[];
  /** Every test in the repository, since the gate may run some that it is not responsible for. */
  allTests: CodeFile[];
  /** The folder in which the gate runs. */
  cwd: string;
  command: CommandFacts;
  textContext: TextContext;
  controlOutput: string;
  learnt: Learnt;
}

/** What earlier runs of the gate have shown. It decides which way of planting a fault is tried first. */
export interface Learnt {
  /** Files beside which the gate has noticed a fault. */
  noticedBeside: Set<string>;
  /** The test gate also lints, and refuses a planted test unless comments in it turn the linter off. */
  needsLintSuppressed: boolean;
}

const MOST_NEIGHBOURS = 3;
const SLOW_TESTS = /(?:^|[/._-])(?:e2e|integration|acceptance|smoke|browser|perf|bench)(?:[/._-]|$)/;
// Such a file asks tools to skip it, so skipping it is no fault of the gate's.
const OPTS_OUT =
  /^\/\/go:build|^\/\/ \+build|^#!\[cfg\(|@ts-nocheck|\/\* eslint-disable \*\/|^# (?:type: ignore|mypy: ignore-errors|(?:flake8|ruff): noqa$|fmt: off)/m;
const ONE_PLATFORM = /_(?:windows|darwin|linux|freebsd|plan9|js|wasm|amd64|arm64|arm|386)(?:_test)?\.go$/;

/**
 * Existing files to model a fault on, each from another folder, those that the gate most likely reads first. There
 * are several, because the gate may leave one folder out on purpose.
 */
export function neighboursAmong(
  files: readonly CodeFile[],
  { command, controlOutput, learnt }: PlantingContext,
): CodeFile[] {
  const folders = groupBy(files, ({ path }) => posix.dirname(path));
  const score = (file: CodeFile): number =>
    [
      learnt.noticedBeside.has(file.path),
      command.paths.some((named) => `${file.path}/`.startsWith(`${named}/`)),
      (file.hasTests || isCrateRoot(file)) && controlOutput.includes(file.path),
      !SLOW_TESTS.test(file.path),
      file.isTest || !file.isMinor,
      isCrateRoot(file),
    ].reduce((sum, holds) => sum * 2 + Number(holds), 0);
  const folderSize = ({ path }: CodeFile): number => folders.get(posix.dirname(path))?.length ?? 0;
  const ranked = files
    .map((file) => ({ file, score: score(file), folderSize: folderSize(file) }))
    .sort((a, b) => b.score - a.score || b.folderSize - a.folderSize);

  const chosen = new Map<string, CodeFile>();
  for (const { file } of ranked) {
    const folder = posix.dirname(file.path);
    if (chosen.size < MOST_NEIGHBOURS && !chosen.has(folder) && isOrdinary(file)) chosen.set(folder, file);
  }
  return [...chosen.values()];
}

export function isOrdinary({ path, text }: CodeFile): boolean {
  const content = text();
  return content !== undefined && !ONE_PLATFORM.test(path) && !OPTS_OUT.test(content) && !hasGeneratedHeader(content);
}

/** Cargo always compiles this file, while any other module may be left out by a feature. */
export function isCrateRoot({ path }: CodeFile): boolean {
  return /(?:^|\/)src\/(?:lib|main)\.rs$/.test(path);
}
