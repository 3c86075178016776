import { maskSecrets } from '../../core/secrets.ts';
import type { Workspace } from '../../core/workspace.ts';
import type { ResultFile } from '../../repo/results/model.ts';
import { readResultFile } from '../../repo/results/read-results.ts';
import { GateError, rethrowAs } from './error.ts';

/** Reads files of results, with secrets masked in the names of tests too, where parameters put them. */
export async function readResults(workspace: Workspace, files: readonly string[]): Promise<ResultFile[]> {
  const mask = (text: string): string => maskSecrets(text, workspace.env);
  const read: ResultFile[] = [];
  for (const file of new Set(files))
    read.push(await readResultFile(workspace, file).catch(rethrowAs('INVALID_TEST_RESULTS')));
  for (const test of read.flatMap(({ tests }) => tests)) {
    test.name = mask(test.name);
    test.classname = mask(test.classname);
    // The tests of a suite share these lists.
    for (const list of [test.suites, test.properties]) list.forEach((text, index) => (list[index] = mask(text)));
  }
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
