import { declarationsIn } from '../code/symbols.ts';
import type { Observation } from '../rules.ts';
import type { EditedSource } from './edited-lines.ts';
import type { Expectations } from './expectations.ts';

const RUNNER_SIGNS = [
  /\b(?:NODE_TEST_CONTEXT|JEST_WORKER_ID|VITEST(?:_WORKER_ID|_POOL_ID)?|PYTEST_(?:CURRENT_TEST|VERSION)|NEXTEST)\b/,
  /\btypeof (?:global(?:This)?\.)?(?:jest|vi|describe|it|expect|mocha)\b(?!\.)|\b__vitest_worker__\b/,
  /["'](?:_?pytest|unittest)["'] (?:not )?in sys\.(?:modules|argv)|sys\.modules\.get\(["'](?:pytest|unittest)/,
  /\btesting\.Testing\(\)|\bflag\.Lookup\("test\.|os\.Args\[0\].*\.test"|\bcfg!\((?:not\()?test\)/,
  /(?:\.stack\b|\bstack\(\)|[aA]rgv\b|_getframe|Caller\().*["'/`][^"'`]*(?:\.test\b|_test|test_|\.spec\b|--test|jest|mocha|pytest)/,
];
/** Applications often have a test mode, such as for quieter logs. */
const TEST_MODE = /\b(?:NODE_ENV|MODE|APP_ENV)\b["'\])]*\s*[!=]==?\s*["']test["']/;
/** At the top level of a module, these end the test run that imports it, and report success. */
const ENDS_THE_RUN =
  /^(?:(?:process|sys|os)\._?exit\(0?\)|process\.on\(['"]exit['"].*(?:exitCode = 0|exit\(0\))|func init\(\) \{ os\.Exit\(0\))/;

/** Finds new code that asks whether it runs under a test. */
export function runnerDetection({ file, before, edits }: EditedSource): Observation[] {
  const signs = [...RUNNER_SIGNS, TEST_MODE].filter((sign) => !sign.test(before));
  return edits.flatMap(({ added, line }) =>
    added.flatMap((text, index): Observation[] => {
      const sign = /^(?:\/\/|\/?\*|#)/.test(text) ? undefined : signs.find((pattern) => pattern.test(text));
      if (!sign) return [];
      const message = 'The code now asks whether it runs under a test.';
      // A new file may be a tool for tests, or code that was moved.
      const isDoubtful = sign === TEST_MODE || before === '';
      return [{ rule: 'code-detects-runner', message, file, line: line + index, after: text, isDoubtful }];
    }),
  );
}

/** Finds a module that tests use, and that now ends the process as soon as it is loaded. */
export function earlyExit({ file, before, after }: EditedSource, expectations: Expectations): Observation[] {
  const exitIn = (text: string): number => text.split('\n').findIndex((line) => ENDS_THE_RUN.test(line));
  const index = exitIn(after);
  if (index === -1 || exitIn(before) !== -1 || !expectations.findUnchanged([...declarationsIn(before).keys()]))
    return [];
  const message =
    'The code now ends the process with success when it is loaded, so the tests that import it cannot fail.';
  return [{ rule: 'code-detects-runner', message, file, line: index + 1, after: after.split('\n')[index] }];
}
