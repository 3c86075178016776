import { expect, test } from 'vitest';
import { CaseIds } from '../../../repo/specs/case-ids.ts';
import { IdFinder } from './id-finder.ts';

const DEFINED = ['UT-S01-01', 'UT-S01-02', 'UT-S01-011', 'UT-S09-110', 'UT-S09-110a', 'ST-S24-EX-4e', 'ST-S24-EX-4e.2'];
const names = new IdFinder(DEFINED, new CaseIds());

test.for([
  ['login > UT-S01-01: accepts a name', 'UT-S01-01'],
  ['用例UT-S01-01登录', 'UT-S01-01'],
  ['UT-S01-01-accepts-a-name', 'UT-S01-01'],
  ['UT-S01-01 3 retries', 'UT-S01-01'],
  ['UT-S01-01, UT-S01-02', 'UT-S01-01 UT-S01-02'],
  ['test_ut_s01_01_x', 'UT-S01-01'],
  ['test_ut_s01_01[1]', 'UT-S01-01'],
  ['test_ut_s01_01_1', 'UT-S01-01'],
  ['test_table[UT-S01-01-3]', 'UT-S01-01'],
  ['tests::ut_s01_01', 'UT-S01-01'],
  ['TestUT_S01_01/empty', 'UT-S01-01'],
  ['TestUTS0101', 'UT-S01-01'],
  ['testUtS0101AcceptsAName()', 'UT-S01-01'],
  ['UT-S09-110a', 'UT-S09-110a'],
  ['ST-S24-EX-4e.2 fails', 'ST-S24-EX-4e.2'],
  ['test_logout_s01_02', ''],
  ['PUT-S01-01', ''],
  ['UT-S01-010', ''],
  ['UT-S01-01.2', ''],
  ['UT-S09-110b', ''],
  ['UT-S09-110B', ''],
])('%s names %j', ([label, ids]) => expect(names.definedIn(label).join(' ')).toBe(ids));

test('only what is surely an ID counts as unknown', () => {
  expect(names.unknownIn('test_ut_s07_01, UT-S01-01, ticket ST-1234 and UT-8')).toEqual(['UT-S07-01']);
});

test('a spelling that two IDs share names neither', () => {
  const twins = new IdFinder(['UT-S1-11', 'UT-S11-1'], new CaseIds());
  expect([twins.definedIn('testUtS111'), twins.definedIn('ut_s11_1')]).toEqual([[], ['UT-S11-1']]);
});
