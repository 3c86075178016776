import { lstatSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { VerigraphError } from '../../../core/error.ts';
import { runShell, type CardRunContext } from './card-shell.ts';
import type { Expectation } from './card-schema.ts';
import { readTrialFile } from './read-trial-file.ts';
import { outputOf, withoutLocalPaths, type Trial } from './trial.ts';

/** The first condition that the trial does not meet, as words about the checker. Nothing when it meets them all. */
export async function unmetCondition(
  runContext: CardRunContext,
  expectation: Expectation,
  trial: Trial,
  red?: Trial,
): Promise<string | undefined> {
  const { exit, output = [], not_output = [], files = {}, check, crash = false } = expectation;
  const { exitCode, place } = trial;
  if (trial.crash !== undefined && !crash) return `it crashed with ${trial.crash}`;
  if (trial.crash === undefined && crash) return 'it did not crash';
  if (exit === 'nonzero' ? exitCode === 0 : exit !== undefined && exit !== exitCode) {
    return `it exited ${exitCode}, where ${exit === 'nonzero' ? 'a failure' : exit} was due`;
  }

  const fill = filler({ ...place.variables, TRUTH: trial.truth });
  const printed = outputOf(trial);
  const missing = output.flatMap(fill).find((text) => !printed.includes(text));
  if (missing !== undefined) return `its output lacks "${missing}"`;
  const unwanted = not_output.flatMap(fill).find((text) => printed.includes(text));
  if (unwanted !== undefined) return `its output holds "${unwanted}"`;

  for (const [pattern, wanted] of Object.entries(files)) {
    const [name = pattern] = fill(pattern);
    const path = join(place.cwd, name);
    if (exists(path) !== (wanted !== false)) return `${name} ${wanted === false ? 'exists' : 'is absent'} afterwards`;
    const lacking =
      typeof wanted === 'string' && fill(wanted).find((text) => !readTrialFile(place.writable, path)?.includes(text));
    if (lacking) return `${name} lacks "${lacking}"`;
  }
  return check === undefined ? undefined : failedCheck(runContext, check, trial, red);
}

/** Fills in known variables and gives the lines of the result, each of which is one text to look for. */
function filler(variables: Record<string, string | undefined>): (text: string) => string[] {
  return (text) => {
    const filled = text.replace(/\$(?:\{(\w+)\}|(\w+))/g, (whole, braced?: string, bare?: string) => {
      const name = braced ?? bare ?? '';
      return (Object.hasOwn(variables, name) ? variables[name] : undefined) ?? whole;
    });
    const lines = filled.split('\n').filter((line) => line.trim() !== '');
    // Every output holds the empty text, so this condition could never fail.
    if (lines.length === 0) throw new VerigraphError(`The expected text "${text}" is empty once it is filled in.`);
    return lines;
  };
}

function exists(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

async function failedCheck(
  runContext: CardRunContext,
  check: string,
  trial: Trial,
  red?: Trial,
): Promise<string | undefined> {
  const { place } = trial;
  const saved = (name: string, text: string): string => {
    writeFileSync(join(place.folder, name), text);
    return join(place.folder, name);
  };
  const variables = {
    ...place.variables,
    EXIT: String(trial.exitCode),
    OUTPUT: saved('output', outputOf(trial)),
    TRUTH: trial.truth,
    ...(red && { RED_EXIT: String(red.exitCode), RED_OUTPUT: saved('red-output', outputOf(red)) }),
  };
  const result = await runShell(runContext, { ...place, variables }, ['-e', saved('check.sh', check)]);
  if (result.exitCode === 0) return undefined;
  const said = withoutLocalPaths(result.output, runContext, place).trim().split('\n').at(-1)?.slice(0, 200);
  const isBroken = result.exitCode === undefined || result.exitCode >= 126 || /syntax error/i.test(said ?? '');
  if (isBroken) throw new VerigraphError(`The card's "check" could not run: ${said || 'it did not end'}.`);
  return said ? `the card's check says: ${said}` : "the card's check failed";
}
