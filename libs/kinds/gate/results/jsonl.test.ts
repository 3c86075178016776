import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CaseIds } from '../specs/case-ids.ts';
import { readJsonl } from './jsonl.ts';
import { Ledger } from './ledger.ts';

function read(text) {
  const ledger = new Ledger(new Map());
  readJsonl(text, 'r.jsonl', new CaseIds(), ledger);
  return { results: ledger.results.map(({ id, status }) => `${id} ${status}`), invalid: ledger.invalid };
}

test.for([
  ['fail pass', 'pass'],
  ['pass fail', 'fail'],
  ['pass skip', 'skip'],
  ['fail skip', 'fail'],
  ['fail skip pass', 'pass'],
])('%s ends as %s', ([statuses, last]) => {
  const lines = statuses.split(' ').map((status) => JSON.stringify({ id: 'A', status }));
  expect(read(lines.join('\n')).results).toEqual([`A ${last}`]);
});

test('blank lines, padding, extra fields and a byte-order mark between joined files are accepted', () => {
  const text = '\n  \n\uFEFF{"status":" pass ","id":" UT_S01_01 ","more":[1]}\n';
  expect(read(text)).toEqual({ results: ['UT-S01-01 pass'], invalid: [] });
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
  expect(read(`\n${line}\n`)).toMatchObject({ results: [], invalid: [{ line: 2, reason }] });
});

test('the quick path for usual lines agrees with the JSON parser', () => {
  const line = '{"id":"UT-S01-01","status":"pass","duration_ms":10.5,"timestamp":"2020-01-01T00:00:00Z"}';
  const edit = fc.tuple(
    fc.nat(line.length),
    fc.nat(3),
    fc.constantFrom('', '0', '"', ',', '.', '\\', '}', ',"status":"fail"'),
  );
  const agrees = ([at, cut, put]) => {
    const edited = line.slice(0, at) + put + line.slice(at + cut);
    // A leading space keeps a line off the quick path.
    expect(read(edited)).toEqual(read(` ${edited}`));
  };
  fc.assert(fc.property(edit, agrees), { seed: 35, numRuns: 2000 });
});
