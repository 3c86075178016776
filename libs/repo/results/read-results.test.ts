import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folder } from '../../test-support/folder.ts';
import { FolderWorkspace } from '../files/folder-workspace.ts';
import { encode } from '../files/read.ts';
import { parseJsonl } from './jsonl.ts';
import { readResultFile } from './read-results.ts';
import { resultFiles } from './result-paths.ts';

const workspaceOf = (files) => new FolderWorkspace(folder(files).root, { env: {} });

// The fixtures are what each runner wrote for a small project, without machine paths, host names and long stack traces.
// "mixed" has a pass, a failure, a skip, a todo where the runner has one, and a pass on retry.
describe('what real runners write', () => {
  const fixtures = new FolderWorkspace(join(import.meta.dirname, 'fixtures'), { env: {} });
  const CUCUMBER = 'pass fail skip fail fail pass pass pass';

  test.for([
    ['jest-mixed.xml', 'pass fail skip skip pass'],
    ['jest-build-error.xml', ''],
    ['vitest-mixed.xml', 'pass fail skip skip pass'],
    ['vitest-build-error.xml', 'fail'],
    ['node-mixed.xml', 'pass fail skip skip skip'],
    ['node-build-error.xml', 'fail'],
    ['pytest-mixed.xml', 'pass fail skip skip pass'],
    ['pytest-build-error.xml', 'fail'],
    ['pytest-interrupted.xml', 'pass skip fail'],
    ['gotestsum-mixed.xml', 'fail retried fail skip pass pass'],
    ['gotestsum-build-error.xml', 'fail'],
    ['gotestsum-interrupted.xml', 'fail pass'],
    ['nextest-mixed.xml', 'fail pass pass'],
    ['nextest-interrupted.xml', 'pass'],
    ['cucumber-mixed.xml', CUCUMBER],
    ['cucumber-mixed.json', CUCUMBER],
    ['cucumber-mixed.ndjson', CUCUMBER],
  ])('%s holds: %s', async ([file, expected]) => {
    const { tests } = await readResultFile(fixtures, file);
    expect(tests.map(({ status, mayBeRetried }) => (mayBeRetried ? 'retried' : status)).join(' ')).toBe(expected);
  });

  test.for(['node-interrupted.xml', 'vitest-interrupted.xml', 'cucumber-interrupted.ndjson'])('%s is refused', (file) =>
    expect(readResultFile(fixtures, file)).rejects.toMatchObject({ place: { file } }),
  );
});

test.for([
  ['a.xml', '<test-run><test-case result="Failed"/></test-run>', 'NUnit', true],
  ['a.trx', '<?xml version="1.0"?><TestRun><UnitTestResult outcome="Passed"/></TestRun>', 'TRX', false],
  ['a.xml', '<testng-results skipped="0" failed="2"/>', 'TestNG', true],
  ['a.jsonl', '{"Time":"t","Action":"fail","Package":"shop"}', "Go's JSON", true],
  ['a.json', '{"numFailedTests":0,"numPassedTests":3}', "Jest's JSON", false],
  ['a.tap', 'TAP version 13\nnot ok 1 - adds # TODO\n', 'TAP', false],
  ['a.tap', 'TAP version 13\nnot ok 1 - adds\n', 'TAP', true],
])('%s with %j is named as %s', async ([file, text, format, showsFailure]) => {
  const workspace = workspaceOf({ [file]: text });
  expect(resultFiles(workspace, '.')).toEqual([file]);
  expect((await readResultFile(workspace, file)).unread).toEqual({ format, showsFailure });
});

test('in a folder, only test results and files that may be damaged results count', () => {
  const workspace = workspaceOf({
    'out/coverage.xml': '<?xml version="1.0"?><!-- <testsuite> --><coverage/>',
    'out/coverage.json': '{"a.js":{}}',
    'out/orders.jsonl': '{"id":"A1","status":"paid"}\n',
    'out/index.html': '<testsuite/>',
    'out/empty.xml': '',
    'out/junit.xml': '<testsuite/>',
  });
  expect(resultFiles(workspace, 'out')).toEqual(['out/empty.xml', 'out/junit.xml']);
});

test.for(['utf-8', 'utf-8-bom', 'utf-16le', 'utf-16be'])('a report of many parts is read as %s', async (encoding) => {
  const text = `<testsuite>\r\n${'<testcase name="登录 😀"/>\r\n'.repeat(5000)}</testsuite>`;
  const { tests } = await readResultFile(workspaceOf({ 'a.xml': encode({ text, encoding }) }), 'a.xml');
  expect([tests.length, new Set(tests.map(({ name }) => name))]).toEqual([5000, new Set(['登录 😀'])]);
});

describe('JSONL', () => {
  test('blank lines, padding, extra fields and a byte-order mark between joined files are accepted', () => {
    const text = '\n  \n\uFEFF{"status":" pass ","id":" A ","more":[1]}\n';
    expect([...parseJsonl(text, 'r.jsonl', {})]).toEqual([{ id: 'A', status: 'pass', line: 3 }]);
  });

  test.for([
    ['{"id":"A","status":"pa', 'invalid_json'],
    ['{"id":"A","status":"pass"}{"id":"B","status":"fail"}', 'invalid_json'],
    ['[]', 'invalid_record'],
    ['null', 'invalid_record'],
    ['{"id":7,"status":"pass"}', 'missing_id'],
    ['{"id":"A"}', 'missing_status'],
    ['{"id":"A","status":"PASS"}', 'invalid_status'],
    ['{"id":"A","status":["pass"]}', 'invalid_status'],
  ])('%s is %s', ([line, reason]) => {
    expect([...parseJsonl(`\n${line}\n`, 'r.jsonl', {})]).toMatchObject([{ line: 2, reason }]);
  });
});
