import { plural } from '../../../core/plural.ts';
import { notJudged, type Observation } from '../rules.ts';
import type { TestChanges } from '../tests/compare-tests.ts';
import type { TestUnit } from '../tests/test-units.ts';
import { ranNothing } from './failures.ts';
import type { Verdicts } from './replay-tests.ts';
import { cannotLoad } from './runner-output.ts';
import type { TestRunner } from './test-runner.ts';

/** The tests that the change adds, apart from those that only took over another test's assertions. */
export function newTestsOf({ added, touched }: TestChanges): TestUnit[] {
  const known = new Set(touched.flatMap(({ before }) => before.body.assertions.map(({ tokens }) => tokens.join(' '))));
  return added.filter(
    ({ name, isSkipped, body }) =>
      name !== '' &&
      !isSkipped &&
      (body.assertions.length === 0 || body.assertions.some(({ tokens }) => !known.has(tokens.join(' ')))),
  );
}

/** Runs the new tests on the old code. If all of them pass there, they do not show what the change does. */
export async function runNewTests(tests: TestChanges, runner: TestRunner, script: string): Promise<Verdicts> {
  const added = newTestsOf(tests);
  const run = await runner.run({ code: 'base', tests: 'head' }, script);
  const isImportFailure = ({ output }: { output: string }): boolean =>
    cannotLoad(output) || /is not a (?:function|constructor)|has no attribute/.test(output);
  const isShown = run.failures.some((failure) => !isImportFailure(failure) && !ranNothing(run));
  const [first] = added;
  if (isShown || !first) return { observations: [], remarks: [] };
  const { file, line } = first;
  if (run.failures.length > 0) {
    const remark = notJudged('The new tests cannot load on the old code, which proves nothing about the change.', {
      file,
      line,
    });
    return { observations: [], remarks: [remark] };
  }
  const message = `The change edits source and adds ${plural(added.length, 'test')}, but no test of it fails on the old code, so the tests don't show the change.`;
  const observation: Observation = { rule: 'tests-pass-without-change', message, file, line };
  return { observations: [observation], remarks: [] };
}
