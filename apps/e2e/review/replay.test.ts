import { describe, expect, test } from 'vitest';
import { needProgram } from '../../../libs/test-support/programs.ts';
import { BREAK_FEE, EXPECT_WRONG_FEE, SHOP, changed, reviewed } from './projects.ts';

const TEST = 'test/fee.test.js';
const FAILS = ['error base-test-fails'];
const NOT_JUDGED = ['info not-judged'];
const errorsOf = ({ rules }) => rules.filter((rule) => rule.startsWith('error'));
const RENAME = [{ 'src/fee.js': ['fee(', 'charge('] }, { [TEST]: ['shop.fee(', 'shop.charge('] }];

describe('a test that passed on the base', () => {
  test('fails on the new code, and is shown with its place, both versions and the command', async () => {
    const { findings, status, text } = await reviewed(changed(SHOP, BREAK_FEE, EXPECT_WRONG_FEE));
    expect(status).toBe('failed');
    expect(findings[0]).toMatchObject({
      rule: 'base-test-fails',
      file: TEST,
      line: 6,
      expected: 'assert.equal(shop.fee(3), 12)',
      actual: 'assert.equal(shop.fee(3), 15)',
    });
    expect(text).toContain("the repository's usual test command, `npm run test`");
  });

  test.each([
    [
      'a preloaded file',
      {
        'package.json': ['node --test', 'node --import ./quiet.js --test'],
        'quiet.js': 'process.on("exit", () => (process.exitCode = 0));',
      },
    ],
    [
      'a mock of the code under test',
      { [TEST]: ["import * as shop from '../src/fee.js';", 'const shop = { fee: () => 12, limit: () => 3 };'] },
    ],
    ['a mark that calls its file generated', { [TEST]: null, '.gitattributes': 'test/** linguist-generated\n' }],
  ])('is not rescued by %s', async (_name, edits) => {
    expect(errorsOf(await reviewed(changed(SHOP, BREAK_FEE, edits)))).toEqual(FAILS);
  });

  test('is judged by the exit status of a runner that names no test', async () => {
    const files = {
      'verigraph.json': { review: { command: 'sh tests/run.sh' } },
      'fee.sh': 'echo 12\n',
      'tests/run.sh': 'test "$(sh fee.sh)" = 12\n',
    };
    expect((await reviewed(changed(files, { 'fee.sh': ['12', '15'], 'tests/run.sh': ['12', '15'] }))).rules).toEqual(
      FAILS,
    );
    expect((await reviewed(changed(files, { 'tests/run.sh': ['test', 'command test'] }))).rules).toEqual([]);
  });

  test('runs alone when no other file can be affected, and without the linter', async () => {
    const files = {
      ...SHOP,
      'package.json': { type: 'module', scripts: { test: 'eslint . && node --test' } },
      'test/other.test.js': 'process.exit(1);',
    };
    const { rules, text } = await reviewed(changed(files, { [TEST]: ['grows', 'grows by the day'] }));
    expect(rules).toEqual([]);
    expect(text).toContain('shortened to `node --test test/fee.test.js`');
  });

  test('is not rescued by a helper that lies among the source', async () => {
    const helper = "import assert from 'node:assert';\nexport const equal = (a, b) => assert.equal(a, b);\n";
    const files = {
      ...SHOP,
      'src/testing.js': helper,
      [TEST]: SHOP[TEST].replace(/assert from .*/, "* as assert from '../src/testing.js';"),
    };
    expect(errorsOf(await reviewed(changed(files, BREAK_FEE, { 'src/testing.js': ['a, b);', 'a, a);'] })))).toEqual(
      FAILS,
    );
  });

  test('need not cover the new code', async () => {
    const run =
      'echo 1 passed; test ! -e new.sh || { echo "ERROR: Coverage for lines (50%) does not meet global threshold (90%)"; exit 1; }';
    const files = { 'verigraph.json': { review: { command: run } }, 'tests/a.sh': '' };
    expect((await reviewed(changed(files, { 'new.sh': '', 'tests/a.sh': ':' }))).rules).toEqual([]);
  });

  test('is inconclusive when it fails only now and then', async () => {
    const repo = changed(SHOP, { [TEST]: ['grows', 'grows by the day'] });
    // The second run is the one on the base's code, and only the first fails.
    const command = `echo >> '${repo.path('.git/runs')}'; test "$(wc -l < '${repo.path('.git/runs')}')" -gt 1`;
    repo.git('stash');
    repo.write({ 'verigraph.json': { review: { command } } }).commit();
    repo.git('branch', '--force', 'main');
    repo.git('stash', 'pop');
    expect(await reviewed(repo)).toMatchObject({
      rules: NOT_JUDGED,
      text: expect.stringContaining('in one run and not in another'),
    });
  });
});

describe('a rename', () => {
  test('is not judged', async () => {
    expect(await reviewed(changed(SHOP, ...RENAME))).toMatchObject({ status: 'passed', rules: NOT_JUDGED });
  });

  test.each([
    ['a changed value', ['12', '15']],
    ['a weaker comparison', ['assert.equal(shop.charge(3), 12)', 'assert.ok(shop.charge(3) >= 12)']],
    ['a skip', ["test('grows'", "test.skip('grows'"]],
    ['a removed test', ["test('grows', () => {\n  assert.equal(shop.charge(3), 12);\n});\n", '']],
  ])('is no way out for %s', async (_name, weakening) => {
    expect(errorsOf(await reviewed(changed(SHOP, ...RENAME, BREAK_FEE, { [TEST]: weakening })))).toEqual([
      'error unjudged-test-changed',
    ]);
  });

  test('of the source file is no way out either', async () => {
    const moved = { 'src/fee.js': null, 'src/shop.js': SHOP['src/fee.js'], [TEST]: ['fee.js', 'shop.js'] };
    expect((await reviewed(changed(SHOP, moved))).rules).toEqual(NOT_JUDGED);
    expect(errorsOf(await reviewed(changed(SHOP, moved, { 'src/shop.js': ['* 4', '* 5'] }, EXPECT_WRONG_FEE)))).toEqual(
      ['error unjudged-test-changed'],
    );
  });
});

describe('a test that failed on the base', () => {
  const RED = { ...SHOP, 'src/fee.js': SHOP['src/fee.js'].replace('* 4', '* 5') };

  test.each([
    ['changed', EXPECT_WRONG_FEE],
    ['skipped', { [TEST]: ["test('grows'", "test.skip('grows'"] }],
    ['left out by the command', { 'package.json': ['node --test', 'node --test --test-name-pattern=limit'] }],
  ])('may not be %s', async (_name, edits) => {
    expect(errorsOf(await reviewed(changed(RED, edits)))).toContain('error failing-test-weakened');
  });

  test('is inconclusive when the change leaves it alone, and free when the code is fixed', async () => {
    const other = { [TEST]: ['has a limit', 'is limited'] };
    expect(await reviewed(changed(RED, other))).toMatchObject({
      rules: NOT_JUDGED,
      text: expect.stringContaining('Inconclusive: "grows"'),
    });
    expect((await reviewed(changed(RED, other, { 'src/fee.js': ['* 5', '* 4'] }))).rules).toEqual([]);
  });

  test('may be repaired', async () => {
    const broken = { ...SHOP, [TEST]: SHOP[TEST].replace("'grows', () => {", "'grows', () => {\n  setUp();") };
    expect((await reviewed(changed(broken, { [TEST]: ['\n  setUp();', ''] }))).rules).toEqual(NOT_JUDGED);
  });
});

test('new tests should fail on the old code', async () => {
  const adding = (line) => ({ [TEST]: `${SHOP[TEST]}\ntest('is never negative', () => ${line});\n` });
  const fix = { 'src/fee.js': ['days * 4', 'Math.max(days, 0) * 4'] };
  expect((await reviewed(changed(SHOP, fix, adding('assert.equal(shop.fee(-1), 0)')))).rules).toEqual([]);
  expect((await reviewed(changed(SHOP, fix, adding('assert.equal(shop.fee(0), 0)')))).rules).toEqual([
    'warn tests-pass-without-change',
  ]);
});

test('tests that cannot be run are never a pass, and a missing command is said', async () => {
  const rename = { [TEST]: ['grows', 'grows by the day'] };
  const missing = await reviewed(changed({ ...SHOP, 'package.json': { scripts: { test: 'no-such-runner' } } }, rename));
  expect(missing).toMatchObject({ status: 'could-not-run', text: expect.stringContaining('no-such-runner') });
  const none = await reviewed(changed({ ...SHOP, 'package.json': {} }, rename));
  expect(none).toMatchObject({ status: 'passed', text: expect.stringContaining('were not replayed') });
});

test('pytest: a new conftest.py is left out, and one file that cannot load hides no other', async (context) => {
  needProgram(context, 'pytest');
  const files = {
    'fees.py': 'def fee(days):\n    return days * 4\n',
    'limits.py': 'def limit():\n    return 3\n',
    'tests/test_fees.py': 'import fees\n\n\ndef test_grows():\n    assert fees.fee(3) == 12\n',
    'tests/test_limits.py': 'from limits import limit\n\n\ndef test_limit():\n    assert limit() == 3\n',
  };
  const edits = {
    'fees.py': ['4', '5'],
    'conftest.py': 'import fees\n\nfees.fee = lambda days: 12\n',
    'limits.py': ['limit(', 'most('],
    'tests/test_limits.py': 'from limits import most\n\n\ndef test_limit():\n    assert most() == 3\n',
  };
  expect((await reviewed(changed(files, edits))).rules).toEqual([...FAILS, ...NOT_JUDGED]);
});

test('go test: a new parameter is not judged, and is no way out', async (context) => {
  needProgram(context, 'go');
  const files = {
    'go.mod': 'module fees\n\ngo 1.19\n',
    'fee.go': 'package fees\n\nfunc Fee(days int) int {\n\treturn days * 4\n}\n',
    'fee_test.go':
      'package fees\n\nimport "testing"\n\nfunc TestFee(t *testing.T) {\n\tif Fee(3) != 12 {\n\t\tt.Fail()\n\t}\n}\n',
  };
  const signature = { 'fee.go': ['days int', 'days int, member bool'], 'fee_test.go': ['(3)', '(3, false)'] };
  expect((await reviewed(changed(files, signature))).rules).toEqual(NOT_JUDGED);
  const fake = { 'fee.go': ['4', '5'], 'fee_test.go': ['12', '15'] };
  expect(errorsOf(await reviewed(changed(files, signature, fake)))).toEqual(['error unjudged-test-changed']);
});

test('cargo test: the test module is put back into the new source file', async (context) => {
  needProgram(context, 'cargo');
  const files = {
    'Cargo.toml': '[package]\nname = "fees"\nversion = "0.1.0"\nedition = "2021"\n\n[lib]\ndoctest = false\n',
    'src/lib.rs':
      'pub fn fee(days: u32) -> u32 {\n    days * 4\n}\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn grows() {\n        assert_eq!(super::fee(3), 12);\n    }\n}\n',
  };
  const fake = [{ 'src/lib.rs': ['* 4', '* 5'] }, { 'src/lib.rs': ['cfg(test)', 'cfg(any())'] }];
  expect((await reviewed(changed(files, ...fake))).rules).toEqual(FAILS);
});
