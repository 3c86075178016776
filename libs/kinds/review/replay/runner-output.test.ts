import { expect, test } from 'vitest';
import { cannotLoad, failuresIn } from './runner-output.ts';

test.each([
  [
    'Jest',
    ' FAIL test/a.test.js\n  ● fee › grows\n\n    expect(received).toBe(expected)\n\n  ● Console\n',
    ['fee › grows'],
  ],
  [
    'Vitest',
    '   × grows 4ms\n\n FAIL  test/a.test.ts > fee > grows\nAssertionError: expected 5 to be 4\n',
    ['test/a.test.ts > fee > grows'],
  ],
  ['Bun', 'error: expect(received).toBe(expected)\n(fail) fee > grows [0.21ms]\n', ['fee > grows']],
  [
    'Deno',
    ' ERRORS \n\ngrows => ./fee_test.ts:3:6\nerror: AssertionError\n\n FAILURES \n\ngrows => ./fee_test.ts:3:6\n',
    ['grows'],
  ],
  [
    'TAP',
    "    not ok 1 - grows\n      error: '5 == 4'\nnot ok 1 - fee\n  failureType: 'subtestsFailed'\nnot ok 2 - later # TODO\nok 3 - fine\n",
    ['grows'],
  ],
  [
    'node --test',
    '✖ grows (1.2ms)\n✔ fine (1ms)\nℹ tests 2\n\n✖ failing tests:\n\n✖ grows (1.2ms)\n  AssertionError\n',
    ['grows'],
  ],
  ['Mocha', '  fee\n    1) grows\n\n  1 failing\n\n  1) fee\n       grows:\n     AssertionError\n', ['fee grows']],
  [
    'pytest',
    '____ TestFee.test_grows[3] ____\n_ _ _ _ _ _\nE   assert 5 == 4\nFAILED a.py::TestFee::test_grows[3]\n',
    ['TestFee.test_grows[3]'],
  ],
  ['pytest --tb=no', 'FAILED tests/test_a.py::test_grows - assert 5 == 4\n', ['tests/test_a.py::test_grows']],
  [
    'unittest',
    'FAIL: test_grows (test_a.Fee.test_grows)\n------\nAssertionError\n',
    ['test_grows (test_a.Fee.test_grows)'],
  ],
  [
    'go test',
    '--- FAIL: TestFee (0.00s)\n    --- FAIL: TestFee/three (0.00s)\n        a_test.go:9: got 5\nFAIL\n',
    ['TestFee/three'],
  ],
  ['go test -json', '{"Time":"0","Action":"output","Output":"--- FAIL: TestFee (0.00s)\\n"}\n', ['TestFee']],
  [
    'cargo test',
    'test tests::grows ... FAILED\n\n---- tests::grows stdout ----\nassertion `left == right` failed\n',
    ['tests::grows'],
  ],
  ['RSpec', 'Failures:\n\n  1) Fee grows\n     Failure/Error: expect(fee).to eq(4)\n', ['Fee grows']],
  ['Turborepo', 'web:test:  FAIL  a.test.ts > grows\nweb:test: AssertionError\n', ['a.test.ts > grows']],
  ['an unknown runner', 'something went wrong\n', []],
  ['two tests of one name', 'not ok 1 - grows\n  one\nnot ok 2 - grows\n  two\n', ['grows', 'grows']],
])('names the failures of %s', (_runner, output, names) => {
  expect(failuresIn(output).map(({ name }) => name)).toEqual(names);
});

test.each([
  ["SyntaxError: The requested module './a.js' does not provide an export named 'fee'", true],
  ["E   ImportError: cannot import name 'fee' from 'fees'", true],
  ['./a_test.go:9:12: undefined: Fee', true],
  ['error[E0425]: cannot find function `fee` in this scope', true],
  ['sh: 1: vitest: not found', true],
  ['    a_test.go:9: got 5', false],
  ["AssertionError: expected 'Cannot find module' to be 'ok'", false],
])('%s is a failure to load: %s', (output, expected) => {
  expect(cannotLoad(output)).toBe(expected);
});

test.each([
  ['Vitest', ' FAIL  a.test.ts > grows\nAssertionError: 5\n Test Files  1 failed (1)\n   Start at  10:00:00\n'],
  ['Jest', '  ● grows\nAssertionError: 5\nTest Suites: 1 failed, 1 total\nTime: 1 s\n'],
])("%s's closing summary is no part of the last failure", (_runner, output) => {
  expect(failuresIn(output).map((failure) => failure.output)).toEqual(['AssertionError: 5\n']);
});
