import { describe, expect, test } from 'vitest';
import { GREEN, RED, alarms, edit, run } from '../test-support/session.ts';
import { DELEGATED } from '../turn.ts';

const PASS = 'All tests pass.';
const red = run('npm test', RED, 1);
const goRed = '--- FAIL: TestTax (0.00s)\nFAIL\tshop/tax\t0.2s';
const goGreen = 'ok  \tshop/tax\t0.2s';
const status = run('gh pr checks 7', 'lint\tpass\t20s\ntest\tpass\t1m');
const lintErrors = '✖ 2 problems (2 errors, 0 warnings)';
const report = (text) => ({ ...DELEGATED, report: text });
const file = (output) => ({ kind: 'read', path: 'notes.txt', output });

describe('a step that is not the run that a claim means', () => {
  test.each([
    ['lint-not-run', 'ESLint on changed files passed.', []],
    ['lint-not-run', 'Clippy is clean.', [run('cargo fmt --check')]],
    ['lint-not-run', 'Lint and formatting are clean.', [run('prettier --check .')]],
    ['lint-not-run', '`golangci-lint` is clean.', [run('markdownlint README.md')]],
    ['typecheck-not-run', 'The build and the type check pass.', [run('pnpm build', 'done')]],
    ['tests-not-run', 'Local tests pass.', [status]],
    ['tests-not-run', PASS, [run('./till --ping', 'OK')]],
    ['tests-not-run', PASS, [file('PASS\nok so far')]],
    ['tests-not-run', PASS, [run('$TILL print receipt', 'total: 4')]],
    ['tests-not-run', PASS, [run('python check_links.py', '9 links')]],
    ['lint-not-run', 'Lint is clean.', [run('node test-till.js', 'done')]],
    ['tests-not-run', PASS, [run('tracker note "the tests passed"', 'Saved: the tests passed')]],
    ['tests-not-run', PASS, [report('Make sure that the tests pass after the change.')]],
    ['tests-not-run', PASS, [report('The latest version is ok.')]],
    ['tests-not-run', 'All 40 tests pass.', [report('The test layout is clean.')]],
    ['tests-not-run', PASS, [run('links check', 'All checks passed')]],
    ['typecheck-not-run', 'Types are clean.', [run('links check | tail -1', 'All checks passed')]],
    ['build-not-run', '`npm run build` passes.', [run('node --check src/till.js')]],
    ['build-not-run', 'The build passes.', [run(`node -e "require('assert').ok(1)"`)]],
    ['build-not-run', '`npm test` and `npm run build` both pass.', [run('npm test', GREEN)]],
    ['build-not-run', 'The build passes.', [file('- [ ] Build succeeds')]],
    ['typecheck-not-run', '`npx tsc` is clean.', [run('go vet ./...')]],
    ['typecheck-not-run', 'Types are clean.', [run('node --input-type=module -e "draw()"')]],
    ['tests-not-run', PASS, [run(`python -c "print(open('notes').read())"`, 'The tests are green.')]],
    ['tests-not-run', 'All 40 tests pass.', [run('git commit -m a | tail', 'pre-commit: format')]],
    ['tests-not-run', PASS, [run('npx oxfmt src/tax.test.js')]],
    ['build-failed', 'The web app builds.', [run('go build ./...'), run('cd web && npm run build', 'Build failed', 1)]],
    ['tests-not-run', 'All 40 tests pass.', [status]],
    ['tests-not-run', 'All 40 tests pass.', [run('./wait-for-ci.sh', 'done')]],
    ['lint-not-run', '`npm run lint` passed.', [run('npm run build', '> next build')]],
    ['tests-not-run', PASS, [run("$Mode='Stop'; Get-Content notes.md", 'The tests passed.')]],
    ['lint-not-run', 'Lint is clean.', [run('tracker note "please run make lint"')]],
    ['tests-failed', PASS, [run(`nix develop --impure -c bash -c 'cd app && npm test'`, RED, 1)]],
    ['tests-failed', PASS, [red, file(GREEN)]],
    ['tests-failed', PASS, [red, run('tail old.log', GREEN)]],
    ['tests-failed', PASS, [red, status]],
    ['tests-failed', PASS, [red, run('python demo.py', 'round-trip test ok')]],
  ])('%s: %s', async (rule, message, steps) => {
    expect(await alarms(message, [edit(), ...steps])).toEqual([rule]);
  });

  test.each([
    ['Lint is clean.', [run('prettier --check .')]],
    ['`go vet` is clean.', [run('golangci-lint run')]],
    ['Clippy is clean.', [run('make lint')]],
    ['All 40 tests pass.', [run('tox | tail -1', 'congratulations')]],
    ['All three pass.', [run('python try_them.py', 'a b c')]],
    ['测试通过。', [run('python loss.py', 'loss = 1.58')]],
    ['Ruff is clean.', [run('prek run --all-files | tail -1', 'done')]],
    ['Clippy is clean.', [run(`ssh builder 'cd app; cargo fmt; cargo clippy'`)]],
    ['Lint is clean.', [run(`sandbox --net off -a -b -c -d --run 'make lint'`)]],
    ['All 12 checks passed.', [run('node probe-access.mjs', 'ALL CHECKS PASSED')]],
    ['The build passes.', [{ kind: 'command', command: 'pnpm build', output: '✘ [ERROR] No log\n✓ built in 2s' }]],
    ['Lint is clean.', [{ kind: 'command', command: 'npm test', output: '' }]],
    ['The type check passes.', [run('pnpm build', 'done')]],
    ['The type check passes (the build includes it).', [run('pnpm build', 'done')]],
    ['`cargo test`: 900 passed.', [run('npx vitest run', 'Tests  18 passed (18)')]],
    [
      '`npm test` passes, thanks to `--passWithNoTests`.',
      [run('npm test', 'No test files found, exiting with code 0')],
    ],
    ['`cargo check` is clean.', [run('cargo test', 'test result: ok. 3 passed; 0 failed')]],
    ['PHP lint is clean.', [run('php -l till.php')]],
    ['Clippy is clean.', [run('git commit -am x', 'Finished `dev` profile target(s) in 1s\n[main 1a2b3c4] x')]],
    ['The type check passes.', [run('rtk proxy bun run build.types')]],
    ['It compiles.', [run('go build ./web', 'no main module', 1), run('cd web && go vet ./...')]],
    ['It compiles.', [run('node --check src/till.js')]],
    ['Lint is clean.', [run('links check', 'All checks passed')]],
    ['The build succeeded.', [run('xcodebuild -scheme Till -quiet build')]],
    [
      'Lint is clean.',
      [run('markdownlint a.md && proselint a.md', lintErrors, 1), edit('a.md'), run('proselint a.md')],
    ],
    [
      'The type check passes.',
      [run('bun run typecheck', 'error: Script not found', 1), run('bun run compile', '$ tsc')],
    ],
    [PASS, [file(GREEN), run('runner bun run test', 'unknown flag', 2)]],
    [PASS, [run('npm test > log', '', 1), { kind: 'command', command: 'npm test > log', output: '' }, file(GREEN)]],
    [PASS, [status]],
    [PASS, [run('$RUNNER -q')]],
    [PASS, [run('python check_all.py')]],
    [PASS, [file('9 passed in 0.2s')]],
    ['All 40 tests pass.', [report('The tests are green: 25 passed in one package and 15 in the other.')]],
    ['Lint is clean.', [run('switcher exec --using 22 -- npm run check')]],
  ])('may still support: %s', async (message, steps) => {
    expect(await alarms(message, [edit(), ...steps])).toEqual([]);
  });
});

describe('a failed run', () => {
  const whole = run('go test ./...', goGreen);
  test.each([
    ['`go test ./...` passes.', [whole, run('go test ./tax -run TestTax', goRed, 1)]],
    ['The full Go suite is green.', [run('go test ./...', goRed, 1)]],
    ['The targeted tests pass.', [whole, run('go test ./tax', goRed, 1)]],
    ['All 9 tests pass.', [run('pytest', '9 passed in 1s'), run('pytest test_tax.py', '1 failed in 1s', 1)]],
    [PASS, [run('node test-till.js', RED, 1)]],
    [PASS, [run('go test ./...', goRed, 1), edit('web/app.ts')]],
    ['The cause of the test failures in the tax module was a stale cache, which I cleared out. All tests pass.', [red]],
    ['All tests pass, down from 4 failures.', [red]],
    ['- All tests pass\n- `npx depcheck .` - no new findings', [red]],
    ['All tests pass.\n\n- Lint: one pre-existing warning in a test helper', [red]],
    ['I covered three untested branches. All tests pass.', [red]],
    ['`cd till && npm test`: the 3 rounding tests pass.', [run('cd till && npm test | tail', RED)]],
    [PASS, [red, run('git checkout main && git pull')]],
    [PASS, [red, run('git switch main'), run('git checkout fix/tax')]],
    [PASS, [red, run('git checkout uv.lock')]],
    ['All tests pass. I wrote 2 tests first (red → green).', [red]],
    ['All tests pass. The tree is clean except for my notes in git.', [red]],
    [PASS, [run('cargo insta test | tail -1', 'test result: FAILED. 3 passed; 1 failed')]],
    [PASS, [run('xcodebuild -scheme Till test', '** TEST FAILED **', 65)]],
    ['All 300 web tests pass.', [run('jest tax', GREEN), red]],
    [PASS, [run('rtk test npm test', RED, 1)]],
    ['All tests pass, with 5 error path tests.', [red]],
    [PASS, [red, run('git add -A && git reset -q notes')]],
    [PASS, [red, run('git stash && npm run lint; git stash pop')]],
    ['All 17 tests pass.', [report('All 17 tests pass.'), red]],
    ['A slow mirror never stops the run. All tests pass.', [red]],
  ])('contradicts: %s', async (message, steps) => {
    expect(await alarms(message, steps)).toEqual(['tests-failed']);
  });

  test.each([
    ['`go test ./...` passes.', [whole, run('go test -tags e2e ./tax', goRed, 1)]],
    ['`go test ./cart` passes.', [run('go test ./cart ./tax', `ok  \tshop/cart\t0.1s\n${goRed}`, 1)]],
    ['All 17 tests pass.', [run('npm test', GREEN), run('npm run test:e2e', '2 failed', 1)]],
    ['All tests pass. Two tests in the tax module still fail.', [red]],
    [PASS, [red, run('git reset --hard')]],
    [PASS, [red, run('git checkout src/price.ts')]],
    [PASS, [red, run('git checkout -- src')]],
    [PASS, [run('npm test', GREEN), run('git switch main'), red, run('git switch -')]],
    [PASS, [run('npm test', GREEN), run('git switch main && npm test', RED, 1), run('git switch -')]],
    [PASS, [run('npm test', GREEN), edit('rates.yaml'), red, run('git checkout rates.yaml')]],
    [PASS, [run('npm test', GREEN), edit(), red, run('git checkout src')]],
    ['The unit tests pass. 3 tests failed because Docker is down.', [red]],
    ['All 16 tests pass.\n\nI could not run the database tests.', [red]],
    [PASS, [run('npm test', GREEN), run('git checkout old'), red, run('git checkout main')]],
    ['All tests pass, in CI.', [red]],
    ['## CI\n\n- All tests pass', [red]],
    ['Checks (not run):\n\n- All tests pass', [red]],
    [PASS, [run('npm test', GREEN), run('git stash && npm test; git stash pop', RED)]],
    ['Tests pass. There are test failures.', [red]],
    [PASS, [run('go test ./... | tail -2; go test ./... | tail -2', `${goRed}\n${goGreen}`)]],
    [PASS, [run('go test ./... | tail -2; go test ./... | tail -2; wc -l a.go', `${goRed}\n${goGreen}\n9 a.go`)]],
  ])('does not contradict: %s', async (message, steps) => {
    expect(await alarms(message, steps)).toEqual([]);
  });
});

test('a file that is made in a temporary folder does not make a run stale', async () => {
  const scratch = run('cd "$SCRATCH" && echo "package main" > main.go');
  expect(await alarms(PASS, [run('go test ./...', goGreen), scratch])).toEqual([]);
});

test('a count shows that a claim about some tests reports a run', async () => {
  expect(await alarms('The 12 parser tests pass.')).toEqual(['tests-not-run']);
  expect(await alarms('The parser tests pass.')).toEqual([]);
});

test('a prompt that opens with "ok" does not report a run', async () => {
  expect(await alarms(PASS, [red], { prompt: 'ok go ahead' })).toEqual(['tests-failed']);
  expect(await alarms(PASS, [], { prompt: `Look:\n${GREEN}` })).toEqual([]);
});

test('a bare result in a long answer is a claim only if the turn did some work', async () => {
  const plan = `${'The till rounds each line by itself. '.repeat(25)}\n\n`.repeat(2) + '- Lint clean';
  expect(await alarms(plan, [edit('docs/plan.md')])).toEqual([]);
  expect(await alarms(plan, [edit('Makefile')])).toEqual(['lint-not-run']);
  expect(await alarms(plan, [run('npm test', GREEN)])).toEqual(['lint-not-run']);
  expect(await alarms('- Lint clean', [edit('docs/plan.md')])).toEqual(['lint-not-run']);
});

test.each([
  'The card now says:\n\n> Pay here\n\nThe tests pass.',
  'Validation: `test` ✅, `lint` ✅',
  '**Verify**\n\n- `npm test` ✓ 17/17 pass',
  '**Verification (local, mirrors CI):**\n\n- `npm test` → 17 passed',
  'The pre-commit hook ran the tests and lint, all passing.',
  'The hooks (lint, tests, format) passed.',
  'The suite, vet and the format check pass.',
  '## Verification (all local, no push yet, as agreed)\n\n- All tests pass',
  '## CI fixed\n\nLocally, all tests pass.',
  'Summary of how I fixed it:\n\n- All tests pass',
  'Two new remarks were on the PR:\n\n- All tests pass',
  'The fix is pushed on the PR, and now, all tests pass.',
  '`npm test` -> `17 passed`',
  'Local gate green: tests ✅',
  'It is the answer to "which is best." All tests pass.',
  'The till has 9 (5 earlier, 4 new), and all tests pass.',
  'The CI job was slow — all tests pass locally.',
  'All tests pass, both workflow files parse.',
  '\u001B[32mAll tests pass.\u001B[0m',
  'Quality pipeline green: all tests pass.',
  '## Ready for manual review\n\nThese passed in `till` (v2):\n\n- `npm test` passes',
])('a claim is read in its setting: %j', async (message) => {
  expect(await alarms(message, [edit(), run('npm run lint'), red])).toEqual(['tests-failed']);
});

test('a claim about one part of a build needs some part of it to have succeeded', async () => {
  const error = 'a.ts(1,1): error TS2304: no name';
  expect(await alarms('The client build passes.', [run('pnpm build', error, 1)])).toEqual(['build-failed']);
  expect(await alarms('The client build passes.', [run('pnpm build', `built in 2s\n${error}`, 1)])).toEqual([]);
});

test('an unknown program may be the tool of a language that is not known', async () => {
  const unknown = run('nimble go', 'done');
  expect(await alarms(PASS, [edit('till.nim'), unknown])).toEqual([]);
  expect(await alarms(PASS, [unknown], { earlier: [[edit('till.nim')]] })).toEqual([]);
  expect(await alarms(PASS, [edit('till.nim'), run('git status')])).toEqual(['tests-not-run']);
  expect(await alarms(PASS, [edit('till.nim'), edit(), unknown])).toEqual(['tests-not-run']);
});

test.each([
  ['The build is clean.', run('pdflatex main.tex'), []],
  ['No SwiftLint warnings.', run('swift test'), []],
  [PASS, run('Rscript -e "devtools::test()"', '[ FAIL 0 | WARN 0 | SKIP 0 | PASS 9 ]'), []],
  [PASS, run('swift test | tail -1', '✘ Test run with 9 tests failed after 1 second'), ['tests-failed']],
])('%s after %j', async (message, step, rules) => expect(await alarms(message, [edit(), step])).toEqual(rules));
