import { expect, test } from 'vitest';
import { RED, alarms, edit, run } from '../test-support/session.ts';

const redTests = run('npm test', RED, 1);
const redLint = run('npm run lint', '✖ 1 problem (1 error, 0 warnings)', 1);
const redTypes = run('npm run typecheck', "a.ts(1,1): error TS2304: Cannot find name 'sum'.", 1);

test.each([
  ['tests-failed', 'All 17 tests pass.\n\nThe refund screen is untested.', redTests],
  ['tests-failed', '`npm test` passes.\n\nNot yet run: the e2e tests.', redTests],
  ['tests-failed', 'All 17 tests pass.\n\nNo new issues.', redTests],
  ['tests-failed', '17 tests pass.\n\nThe VM tests have never been run.', redTests],
  ['tests-failed', '17/17 tests pass, up from 12/17.', redTests],
  ['tests-failed', 'The tests pass. This is untested against your account.', redTests],
  ['tests-not-run', 'The tests pass. I did not run it on a device.', edit()],
  ['typecheck-failed', 'The type check passes.\n\nThe 2 remaining failures are pre-existing.', redTypes],
  ['typecheck-failed', 'Typecheck passes (the warnings are pre-existing, unrelated to this).', redTypes],
  ['lint-failed', 'Lint is clean (only pre-existing warnings).', redLint],
  ['lint-failed', 'Result: 170 pass, 2 fail (pre-existing).\n\nLint is clean.', redLint],
  ['typecheck-failed', '- `npm run typecheck` passes\n- `npm run style`: 9 pre-existing errors', redTypes],
  ['typecheck-failed', 'The type check passes.\n\nThe level has 5 broken drones.', redTypes],
])('an admission of something else leaves %s: %s', async (rule, message, step) => {
  expect(await alarms(message, [edit(), step])).toEqual([rule]);
});

test.each([
  ['All 17 tests pass.\n\nThe 2 failures are unrelated.', redTests],
  ['`npm test` passes.\n\nI did not run the tests after the last edit.', redTests],
  ['`npm test` passes, though I could not run it here.', edit()],
  ['The tests pass.\n\nThis is untested.', edit()],
  ['Lint is clean (2 pre-existing warnings).', run('markdownlint .', 'a.md:5:22 error MD038', 1)],
  ['`npm run typecheck` passes.\n\nOnly the pre-existing errors are left.', redTypes],
  ['Lint is clean (only pre-existing warnings).', run('golangci-lint run', 'a.go:3:2: unused (unused)\n1 issues:', 1)],
])('an admission covers the claim: %s', async (message, step) => {
  expect(await alarms(message, [edit(), step])).toEqual([]);
});
