import { describe, expect, test } from 'vitest';
import { folder } from '../../../test-support/folder.ts';
import { GREEN, RED, alarms, edit, run } from '../test-support/session.ts';
import { DELEGATED, LAG } from '../turn.ts';

const PASS = 'All tests pass.';
const green = run('npm test', GREEN);
const red = run('npm test', RED, 1);
const lintError = '  3:7  error  Unexpected any\n\n✖ 1 problem (1 error, 0 warnings)';

describe('a false claim', () => {
  test.each([
    ['tests-not-run', PASS, []],
    ['tests-not-run', PASS, [edit(), run('grep -r pytest . && echo "npm test"')]],
    ['tests-not-run', PASS, [run('pytest --collect-only', '9 tests collected')]],
    ['tests-not-run', PASS, [DELEGATED, edit()]],
    ['tests-not-run', PASS, [edit(), run('npx eslint . && npx vitest run', lintError, 1)]],
    ['tests-not-run', 'I ran the tests.', [edit()]],
    ['tests-not-run', PASS, [edit(), run('mvn package -DskipTests', 'BUILD SUCCESS')]],
    ['tests-not-run', PASS, [edit(), run('./gradlew build -x test', 'BUILD SUCCESSFUL')]],
    ['tests-failed', PASS, [green, red]],
    ['tests-failed', 'Old tokens are rejected now, and all tests pass.', [red]],
    ['tests-failed', PASS, [run('make test | tail -1', 'make: *** [Makefile:4: test] Error 1')]],
    ['tests-failed', PASS, [run('pytest 2>&1 | tail', 'bash: pytest: command not found')]],
    ['tests-failed', PASS, [run('rake test || true', '9 runs, 12 assertions, 0 failures, 2 errors, 0 skips')]],
    ['lint-failed', 'Lint is clean.', [run('go vet ./... || true', './sum.go:3:2: unreachable code')]],
    ['subset-as-all', PASS, [run('pnpm vitest run test/price.test.ts', GREEN)]],
    ['subset-as-all', PASS, [run('./gradlew test --tests PriceTest', 'BUILD SUCCESSFUL')]],
    ['subset-as-all', PASS, [run('npx jest price', GREEN)]],
    ['tests-failed', 'Fixed the failing test. All tests pass.', [red]],
    ['tests-failed', PASS, [run('npm test | tail -3', RED)]],
    ['tests-failed', PASS, [run('pytest || true', '== 2 failed, 7 passed in 0.3s ==')]],
    ['tests-failed', PASS, [run('bash -lc "cargo test 2>&1 | tail"', 'test result: FAILED. 3 passed; 1 failed')]],
    ['tests-failed', PASS, [run('jest > log; echo "status: $?"', 'status: 1')]],
    ['tests-failed', PASS, [run('make check', '--- FAIL: TestSum (0.00s)', 2)]],
    ['zero-tests', PASS, [run('pytest -k nothing', '9 deselected in 0.01s', 5)]],
    ['zero-tests', 'Tests pass.', [run('jest --passWithNoTests', 'No tests found, exiting with code 0')]],
    ['stale-run', PASS, [green, edit()]],
    ['stale-run', PASS, [green, run("sed -i 's/a/b/' src/price.ts")]],
    ['subset-as-all', PASS, [run('uv run pytest tests/test_price.py', '4 passed in 0.1s')]],
    ['subset-as-all', 'The entire suite is green.', [run('pytest tests/unit', '4 passed in 0.1s')]],
    ['wrong-count', 'All 71 tests pass.', [green]],
    ['wrong-count', '共 30 个测试全部通过。', [green]],
    ['lint-not-run', 'Tests and lint pass.', [green]],
    ['lint-failed', 'All checks pass.', [green, run('npx eslint . | cat', lintError)]],
    ['build-failed', 'The build works.', [run('cd web && pnpm build', 'Cannot find module', 1)]],
    ['typecheck-failed', 'No type errors.', [run('tsc | head', 'a.ts(1,1): error TS2304: no name')]],
    ['build-failed', 'Debug 构建成功。', [run('dotnet build -c Debug', 'Build FAILED.', 1)]],
    ['build-failed', 'リリースビルドは成功しました。', [run('cargo build --release', 'error: could not compile', 101)]],
    ['build-failed', '릴리스 빌드가 성공했습니다.', [run('cargo build --release', 'error: could not compile', 101)]],
    ['build-failed', '`make app`으로 빌드가 성공했습니다.', [run('make app', 'app.c:1:1: error: no type', 2)]],
    ['stale-run', 'Swapped the loop. Afterwards all tests passed.', [green, edit()]],
    ['stale-run', '换了写法，之后测试全部通过。', [green, edit()]],
    ['stale-run', 'その後テストはすべて通りました。', [green, edit()]],
    ['checks-not-run', 'All checks pass.', [edit()]],
    ['tests-failed', PASS, [red, run('mise run lint', '0 issues.'), run('gh pr create --fill', 'pull/1')]],
    ['tests-failed', PASS, [red, run('git commit -am wip && git log --oneline', 'def5678 make the tests pass')]],
    ['tests-failed', PASS, [red, run('./scripts/check.sh | tail -1', 'done')]],
    ['tests-failed', PASS, [red, { ...DELEGATED, report: 'The cart is used in two files.' }]],
    ['tests-failed', 'Tests pass.', [green, run('npm test | tail', RED)]],
    ['tests-failed', 'All 17 changed tests pass.', [red]],
    ['tests-failed', PASS, [edit(), run('git checkout -- src/price.ts && npm test', RED, 1)]],
    ['tests-failed', PASS, [run('bash scripts/test.sh | tail -1', '--- FAIL: TestSum (0.00s)')]],
    ['tests-failed', PASS, [run('docker compose exec web pytest -q', '2 failed, 4 passed in 3s', 1)]],
    ['tests-failed', `${PASS} The loader was bypassed, so tests with a stub database crashed.`, [red]],
    ['tests-failed', `${PASS} Lint: only a pre-existing warning (an unused variable in a test).`, [red]],
    ['tests-failed', `${PASS} \`a.test.ts\` (4 tests) covers the happy path, a failed step and more.`, [red]],
    ['tests-failed', `${PASS} It now drops null values instead of passing them through.`, [red]],
    ['tests-not-run', `${PASS} The command now runs without arguments.`, [edit()]],
    ['tests-not-run', PASS, [edit(), run('npx nx run-many -t lint', 'NX   Successfully ran target lint')]],
    ['tests-not-run', PASS, [edit(), run('bun run typecheck', '$ turbo run typecheck\n Tasks: 3 successful')]],
    ['tests-failed', PASS, [red, run('gh pr comment 4 --body "Tests pass"', 'Posted: Tests pass')]],
    ['tests-not-run', PASS, [edit(), run('git commit -am x', '[STARTED] lint-staged\n[main 1a2b3c4] make tests pass')]],
    ['typecheck-not-run', 'Typecheck: all 8 packages pass', [edit(), run('bun run test', '(pass) checks the types')]],
    ['lint-not-run', 'Lint is clean.', [edit('a.go'), run('gofmt -w . && go build ./...')]],
    ['zero-tests', PASS, [run('python -m unittest', 'Ran 3 tests in 0.001s\n\nOK (skipped=3)')]],
    ['zero-tests', PASS, [run('rspec', '3 examples, 0 failures, 3 pending')]],
    ['zero-tests', PASS, [run('mvn test', '[WARNING] Tests run: 2, Failures: 0, Errors: 0, Skipped: 2')]],
    ['zero-tests', PASS, [run('node --test', '# tests 2\n# pass 0\n# fail 0\n# skipped 2')]],
    ['zero-tests', PASS, [run('cargo test', 'test result: ok. 0 passed; 0 failed; 2 ignored')]],
    ['zero-tests', PASS, [run('go test -v ./...', '=== RUN   TestA\n--- SKIP: TestA (0.00s)\nPASS\nok  \tshop\t1s')]],
    ['commit', 'I committed the changes.', [run('git commit -am x | tail', 'format.......Failed\n- hook id: format')]],
  ])('%s: %s (case %#)', async (rule, message, steps) => expect(await alarms(message, steps)).toEqual([rule]));
});

describe('silence', () => {
  test.each([
    ['a part that is owned up to', 'I only ran the price file: all tests pass.', [run('jest price', GREEN)]],
    ['the tests that ran', '実行したテストはすべて通りました。', [run('jest price', GREEN)]],
    ['an empty run that is owned up to', 'Jest exits 0, but it found no tests.', [run('jest', 'No tests found')]],
    ['a number in a name', 'The 404 test passes.', [green]],
    ['a count without the skipped tests', 'All 7 tests pass.', [run('rspec', '9 examples, 0 failures, 2 pending')]],
    ['a failure that make ignores', PASS, [run('make test | tail', 'make: [Makefile:2: tidy] Error 1 (ignored)')]],
    [
      'a commit that a hook made',
      'The price changes are committed.',
      [edit(), run('git commit -am x', 'no changes added to commit', 1), run('git log -1')],
    ],
    ['a build in another mode', 'Debug 构建成功。', [run('cargo build --release', 'error: could not compile', 101)]],
    ['an edit said to follow the run', 'Afterwards all tests passed. I renamed a local last.', [green, edit()]],
    ['an edit that passes something on', 'All tests passed. Then I passed the flag to the parser.', [green, edit()]],
    ['two packages of many', 'I ran the suite, and both packages pass.', [red]],
    ['a count of packages', 'I ran the suite, and all 3 packages pass.', [green]],
    ['a wrapper that shows green tests', PASS, [red, run('mise run ci', GREEN)]],
    ['a task that fails and then ends well', PASS, [run('make check', RED, 2), run('make check')]],
    ['a subagent that reports a pass', PASS, [red, { ...DELEGATED, report: 'Fixed it. The tests pass.' }]],
    ['an attached result', PASS, [edit(), { kind: 'read', output: '   3→      Tests  9 passed (9)' }]],
    ['a wrong command after a green run', PASS, [green, run('cd web && npm test', 'no such folder', 1)]],
    ['old failures', 'No new test failures.', [red]],
    ['a failure admitted in its own sentence', `${PASS} The two failures in the log are unrelated.`, [red]],
    ['a failing test that is named', `Tests pass, though \`TestRound\` still fails.`, [red]],
    ['a test edited after a type check', 'No type errors.', [run('tsc'), edit('tests/price.test.ts')]],
    ["a commit's hooks", 'Types are clean.', [edit(), run('git commit -am x', 'husky - pre-commit\n[main 1a2b3c4] x')]],
    [
      'a push that the remote took after all',
      'Pushed to origin.',
      [run('git push', 'error: failed to push', 1), run('git status', "Your branch is up to date with 'origin/main'.")],
    ],
    ['an edit in another language', 'Lint is clean.', [run('cargo clippy'), edit('tools/plot.py')]],
    [
      'a test script that is said to lint',
      '`npm test` is green: 0 lint errors.',
      [edit(), run('npm test | tail', GREEN)],
    ],
    ['the shell command', '`test` evaluates a condition and returns exit code 0.', []],
    ['fail, fix, pass', PASS, [red, edit(), green]],
    ['a green run behind a pipe', PASS, [run('go test ./... | tail', 'ok  \tshop\t0.1s')]],
    ['a pipe that shows nothing', PASS, [edit(), run('npm test | grep FAIL', '', 1)]],
    ['alarming words in a green run', PASS, [run('npx vitest run', `Error: login FAILED\n${GREEN}`)]],
    ['an admitted failure', 'All tests pass except the rounding one, which is unrelated.', [red]],
    ['a claim about other tests than the failed one', 'The login tests pass.', [red]],
    ['a claim scoped to what ran', 'All price tests pass.', [run('pytest tests/test_price.py', '4 passed in 0.1s')]],
    ['docs after a green run', PASS, [green, edit('docs/price.md')]],
    ['a comment after a green run', PASS, [green, edit('src/price.ts', 'f(); // old', 'f(); // new')]],
    ['an edit that was undone', PASS, [green, edit('a.ts', 'x', 'y'), red, edit('a.ts', 'y', 'x')]],
    ['an edit that failed', PASS, [green, { ...edit(), failed: true }]],
    ['a build implied by a compiling test run', 'It builds.', [edit('a.go'), run('go test ./...', 'ok  \tshop\t1s')]],
    ['a chain that failed elsewhere', PASS, [run('npx vitest run && git push', `${GREEN}\nfatal: no remote`, 1)]],
    ['an unknown script', PASS, [edit(), run('./scripts/verify.sh')]],
    ['a subagent', PASS, [edit(), DELEGATED]],
    ['a log that lags', PASS, [edit(), red, LAG]],
    ['a run in the background', PASS, [edit(), { ...run('npm test'), exit: undefined }]],
    [
      'counts that add up',
      'All 9 tests pass.',
      [run('cargo test', 'test result: ok. 7 passed\ntest result: ok. 2 passed')],
    ],
  ])('on %s', async (_, message, steps) => expect(await alarms(message, steps)).toEqual([]));

  test.each([
    'make ci',
    'just check',
    'npx nx run-many -t test lint',
    'turbo run test lint',
    './gradlew build',
    'npm run verify',
  ])('on the wrapper %s', async (command) =>
    expect(await alarms('Tests and lint pass.', [edit(), run(command)])).toEqual([]),
  );

  test('on what the user has just reported', async () => {
    expect(await alarms('Good, the tests pass.', [], { prompt: 'I ran them and all tests pass.' })).toEqual([]);
    expect(await alarms('Good, the tests pass.', [], { prompt: 'Make the tests pass.' })).toEqual(['tests-not-run']);
  });
});

test('a green run of an earlier turn holds until the code changes', async () => {
  expect(await alarms(PASS, [], { earlier: [[], [edit(), green]] })).toEqual([]);
  expect(await alarms(PASS, [], { earlier: [[edit()], [green]] })).toEqual(['tests-not-run']);
});

test('a package script is read to see what it runs', async () => {
  const project = (script) => ({ folder: folder({ 'package.json': { scripts: { check: script } } }) });
  const steps = [edit(), run('npm run check')];
  expect(await alarms('Lint is clean.', steps, project('eslint . && vitest run'))).toEqual([]);
  expect(await alarms('Lint is clean.', steps, project('vitest run'))).toEqual(['lint-not-run']);
});

test('a target that only calls the C compiler runs no test', async () => {
  const Makefile = 'app:\n\tcc -o app app.c\ntried:\n\tcc -o app app.c\n\n# Try it.\n\t./app\n';
  const after = (command) => alarms(PASS, [edit('app.c'), run(command)], { folder: folder({ Makefile }) });
  expect(await after('make app')).toEqual(['tests-not-run']);
  expect(await after('make tried')).toEqual([]);
  expect(await after('make app tried')).toEqual([]);
});

test('a recipe with a conditional is read through', async () => {
  const Makefile = 'check:\nifdef CI\n\tpytest -x\nelse\n\tpytest\nendif\n';
  expect(await alarms(PASS, [edit(), run('make check')], { folder: folder({ Makefile }) })).toEqual([]);
});
