import type { StaticReview } from '../static-review.ts';
import { isWeakened, type TestChange } from '../tests/compare-tests.ts';
import { touchedTestOf } from './evidence.ts';
import { compareFailures, ranNothing, testOf } from './failures.ts';
import { cannotLoad, isAssertionFailure, type Failure } from './runner-output.ts';
import type { TestRun } from './test-runner.ts';

const AVOIDS_THE_CODE =
  /mock|patch|stub|spyOn|\bfake|skip|xfail|expectedFailure|should_panic|\.(?:fails|failing|todo)\b|\breturn\b/gi;

/**
 * Of the failures that the base's tests have on both the old and the new code, those that the change gets rid of by way
 * of the tests. `now` is a run of the change as it stands.
 */
export function silencedFailures(failures: readonly Failure[], now: TestRun, review: StaticReview): Failure[] {
  const isReadable = !ranNothing(now) && !now.failures.some(({ name }) => name === '');
  const gone = isReadable ? compareFailures(failures, now.failures).own : [];
  const underNewNames = compareFailures(now.failures, failures).own;
  const weakensNothing = !review.tests.touched.some(isWeakened);
  return failures.filter((failure) => {
    const test = touchedTestOf(failure, review);
    if (test?.usesRemovedCode) return false;
    if (test && isWeakened(test)) return true;
    if (!gone.includes(failure) || (failure.name === '' && now.failures.length > 0)) return false;
    if (test) return !isRepair(test, failure) && !testFails(test, now);
    // The test's own text is the same. It may have moved to another file, or a broken import may have been mended.
    return !(weakensNothing && (underNewNames.length > 0 || cannotLoad(failure.output)));
  });
}

/** True when the change mends a broken test, and keeps all that the test expects. */
function isRepair({ before, after, lostValues }: TestChange, { output }: Failure): boolean {
  const count = (text: string): number => text.match(AVOIDS_THE_CODE)?.length ?? 0;
  return (
    after !== undefined &&
    count(after.text) <= count(before.text) &&
    (!isAssertionFailure(output) || lostValues.length === 0)
  );
}

function testFails(test: TestChange, { failures }: TestRun): boolean {
  return failures.some((failure) => testOf(failure, [test], ({ after }) => after));
}
