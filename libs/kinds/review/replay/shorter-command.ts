import { posix } from 'node:path';
import type { Workspace } from '../../../core/workspace.ts';
import { pathMatcher } from '../../../repo/files/patterns.ts';
import { shellQuote } from '../../../repo/shell/quote.ts';
import type { FinalCommand } from '../../../repo/tasks/follow.ts';
import { hasTestName } from '../../../repo/tests/path-roles.ts';

/** The test runner by itself, without the linters that the test command also starts. */
export interface Runner {
  /** All its test files share a process, so that one of them can alter what the others do. */
  sharesProcess: boolean;
  /** With files, the command that runs only those. Nothing if the runner cannot be told so. */
  script(files?: readonly string[]): string | undefined;
}

const ISOLATE_FILES = ['vitest', 'jest', 'ava', 'node --test', 'tsx --test', 'playwright test', 'go test'];
const SHARE_A_PROCESS = ['pytest', 'mocha', 'bun test'];
const TAKES_A_PATH =
  /^(?:-[cpr]|--(?:config|require|import|loader|root|rootdir|dir|cov|file|ignore|deselect|exclude|junit-?xml|test-reporter-destination))$/;

/** Nothing unless the command is plainly one known runner, with at most checks that build nothing around it. */
export function runnerOf(commands: readonly FinalCommand[], base: Workspace, head: Workspace): Runner | undefined {
  const onlyChecks = ({ tool, words }: FinalCommand): boolean =>
    tool !== undefined &&
    tool.kind !== 'test' &&
    tool.kind !== 'build' &&
    (!tool.implies.includes('build') || tool.kind === 'lint' || words.includes('--noEmit'));
  const [command, ...others] = commands.filter((it) => !onlyChecks(it));
  const name = command?.tool?.name ?? '';
  if (!command || others.length > 0 || ![...ISOLATE_FILES, ...SHARE_A_PROCESS].includes(name)) return undefined;
  const { typed, words, variables, folder, writes, via, isConditional, ignored, wrappers } = command;
  const isPlain =
    folder === '.' &&
    writes.length === 0 &&
    !isConditional &&
    !ignored &&
    ![...typed, ...Object.values(variables)].some((word) => /[$`]/.test(word));
  // Only a package manager's own way of finding programs is simple enough to do without.
  const isFindable =
    via.every(({ runner }) => runner === 'package') &&
    (via.length === 0 || command.program === 'node' || head.isFolder('node_modules/.bin'));
  if (!isPlain || !isFindable || wrappers.some((wrapper) => /sh$|docker/.test(wrapper))) return undefined;

  const testFiles = base.files.filter(hasTestName);
  const namedBy = (word: string): string[] => testFiles.filter(pathMatcher([word.replace(/\/?\.\.\.$/, '') || '.']));
  const firstArgument = typed.length - words.length + name.split(' ').length;
  const isTarget = (word: string, at: number): boolean =>
    at >= firstArgument &&
    !word.startsWith('-') &&
    word !== 'run' &&
    !TAKES_A_PATH.test(typed[at - 1] ?? '') &&
    namedBy(word).length > 0;
  const start = Object.entries(variables).map(([variable, value]) => `${variable}=${shellQuote(value)}`);
  // The reader drops quotes. A pattern with `**` is for the runner, and any other for the shell.
  const quoted = (word: string): string =>
    /^[\w./-]*\*[\w./*-]*$/.test(word) && !word.includes('**') ? word : shellQuote(word);

  return {
    sharesProcess: SHARE_A_PROCESS.includes(name),
    script(files) {
      if (!files) return commands.length === 1 ? undefined : [...start, ...typed.map(quoted)].join(' ');
      const targets = typed.filter(isTarget);
      // A file that the change added is not in the base, so the patterns are asked and not the list.
      const isNamed = pathMatcher(targets.map((word) => word.replace(/\/?\.\.\.$/, '') || '.'));
      if (files.length === 0 || !files.every((file) => hasTestName(file) && (targets.length === 0 || isNamed(file))))
        return undefined;
      if (name === 'go test' && targets.length === 0) return undefined;
      const paths =
        name === 'go test' ? new Set(files.map((file) => `./${posix.dirname(file)}`.replace(/\/\.$/, ''))) : files;
      return [
        ...start,
        ...typed.filter((word, at) => !isTarget(word, at)).map(quoted),
        ...[...paths].map(shellQuote),
      ].join(' ');
    },
  };
}
