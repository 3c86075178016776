import { maskSecrets } from '../../core/secrets.ts';
import type { Environment, Workspace } from '../../core/workspace.ts';
import type { ResultFile, TestResult } from '../../repo/results/model.ts';
import { readResultFile } from '../../repo/results/read-results.ts';
import { GateError, rethrowAs } from './error.ts';

/** Reads files of results, with secrets masked in the names of tests too, where parameters put them. */
export async function readResults(workspace: Workspace, files: readonly string[]): Promise<ResultFile[]> {
  const read: ResultFile[] = [];
  for (const file of new Set(files))
    read.push(await readResultFile(workspace, file).catch(rethrowAs('INVALID_TEST_RESULTS')));
  for (const { tests } of read) maskNames(tests, workspace.env);
  const [first] = read;
  if (!first?.unread || read.some(({ unread }) => !unread)) return read;
  throw new GateError(
    'INVALID_TEST_RESULTS',
    `The gate does not read test results in this format: ${first.unread.format}.`,
    {
      file: first.file,
      advice: 'Have the runner write JUnit XML.',
    },
  );
}

function maskNames(tests: readonly TestResult[], env: Environment): void {
  // The tests of a suite share these lists.
  const lists = new Set(tests.map(({ suites }) => suites).concat(tests.map(({ properties }) => properties)));
  // Hardly any report has a secret in a name, and one search of them all shows that.
  const everything = [tests.map(({ name, classname }) => `${name}\n${classname}`), ...lists].flat().join('\n');
  if (maskSecrets(everything, env) === everything) return;
  for (const test of tests)
    [test.name, test.classname] = [maskSecrets(test.name, env), maskSecrets(test.classname, env)];
  for (const list of lists) list.forEach((text, index) => (list[index] = maskSecrets(text, env)));
}

/** Each configured path must hold results, or one runner's tests could go missing unseen. */
export function noResultsError(place: string, hasCommand: boolean): GateError {
  return new GateError(
    'NO_TEST_RESULTS',
    `No test results found at ${place}${hasCommand ? ' that the command wrote' : ''}.`,
    {
      advice: hasCommand
        ? 'Have the command write its results there, or correct "gate.results" in verigraph.json.'
        : 'Run the tests so that they write there, or set "gate.results" and "gate.command" in verigraph.json.',
    },
  );
}
