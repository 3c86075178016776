import { nameOf } from '../../../repo/files/matcher.ts';
import type { Observation } from '../rules.ts';
import { shortList } from '../short-list.ts';
import type { StaticReview } from '../static-review.ts';
import { isWeakened, type TestChange } from '../tests/compare-tests.ts';
import { differenceOf, placeOf } from '../tests/test-rules.ts';
import { causeOf, testOf } from './failures.ts';
import type { Failure } from './runner-output.ts';
import type { TestFile } from './test-files.ts';

type Evidence = Omit<Observation, 'rule' | 'message'>;

/** The test that failed, if the change touched it. */
export function touchedTestOf(failure: Failure, { tests }: StaticReview): TestChange | undefined {
  return testOf(failure, tests.touched, ({ before }) => before);
}

/**
 * Shows what the change did to a failing test. If the test's own text is the same, something else rescued it, and a
 * waiver is bound to all the other changed test files.
 */
export function evidenceOf(failure: Failure, review: StaticReview, testFiles: readonly TestFile[]): Evidence {
  const { change, tests } = review;
  const named = touchedTestOf(failure, review);
  const altered = tests.touched.filter((test) => isWeakened(test) || test.lostValues.length > 0);
  // A title that is computed from a table names no declared test, so the one altered place in its file is shown.
  const nearby = altered.filter(
    ({ before }) => failure.name === '' || `${failure.name}${failure.output}`.includes(nameOf(before.file)),
  );
  const test = named ?? (nearby.length === 1 ? nearby[0] : undefined);
  const related = testFiles.filter(
    ({ role, path }) => !named || (role === 'fixture' && change.text('base', named.before.file).includes(nameOf(path))),
  );
  const boundTo = [test?.after?.text, ...related.map(({ path }) => `${path} ${change.contentId(path)}`)].join('\n');
  const detail = causeOf(failure);
  if (test) return { ...placeOf(test), ...differenceOf(test), detail, boundTo };

  const likeliest =
    testFiles.find(({ role }) => role !== 'test') ??
    testFiles.find(({ path }) => `${failure.name}${failure.output}`.includes(nameOf(path))) ??
    testFiles[0];
  const file = likeliest?.path;
  const isShown = file !== undefined && likeliest?.role === 'fixture';
  return {
    file,
    detail,
    boundTo,
    ...(isShown && { before: change.text('base', file), after: change.text('head', file) }),
  };
}

export function subjectOf({ name }: Failure): string {
  return name === '' ? 'The test command' : `The test "${name}"`;
}

export function namesOf(failures: readonly Failure[]): string {
  return shortList(failures.map(({ name }) => (name === '' ? 'the test command' : `"${name}"`)));
}
