import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sarifReport } from './sarif.ts';
import { SEEDED, awkwardText, finding, result, run, runWith } from './test-support/runs.ts';

const sarifOf = (of) => JSON.parse(sarifReport(of)).runs[0];
const resultsOf = (...findings) => sarifOf(run([result('docex:a.md', findings)])).results;
const fingerprints = (results) => results.map(({ partialFingerprints }) => partialFingerprints['verigraph/v1']);

test('a finding has a declared rule, a level and a place, and a known one is suppressed', () => {
  const findings = [finding({ rule: 'b' }), finding({ rule: 'a', level: 'info', ratchet: 'known', file: undefined })];
  const { tool, results, invocations } = sarifOf(run([result('doctor:2', findings)]));
  const at = (uri, startLine) => [{ physicalLocation: { artifactLocation: { uri }, region: { startLine } } }];
  expect(tool.driver.rules.map(({ id }) => id)).toEqual(['a', 'b']);
  expect(results).toMatchObject([
    { ruleId: 'b', level: 'error', message: { text: 'It broke.' }, locations: at('a.md', 3), suppressions: [] },
    { ruleId: 'a', level: 'note', locations: at('verigraph.json', 1), suppressions: [{ kind: 'external' }] },
  ]);
  expect(invocations).toMatchObject([{ executionSuccessful: true }]);
});

test('fingerprints survive moved lines, other findings and a baseline, and twins differ', () => {
  const before = fingerprints(resultsOf(finding({ line: 3 }), finding({ line: 9 })));
  const moved = [finding({ line: 13, level: 'info', ratchet: 'known' }), finding({ line: 19, ratchet: 'new' })];
  const after = fingerprints(resultsOf(finding({ line: 1, message: 'Another.' }), ...moved));
  expect(after.slice(1)).toEqual(before);
  expect(new Set(after).size).toBe(3);
});

test('a finding with no file keeps its fingerprint when another check gains the same one', () => {
  const of = (...checks) => sarifOf(run(checks.map((id) => result(id, [finding({ file: undefined })])))).results;
  expect(fingerprints(of('probe:a', 'probe:b'))[1]).toBe(fingerprints(of('probe:b'))[0]);
});

test('a partial, broken or empty run is not a successful execution', () => {
  const runs = [
    run([result('docex:a.md')], { notRun: [{ check: 'docex:b.md', reason: 'it is stale' }] }),
    run([result('docex:a.md', [finding({ rule: 'could-not-run' })], { status: 'could-not-run' })]),
    run([]),
  ];
  for (const incomplete of runs)
    expect(sarifOf(incomplete).invocations).toMatchObject([
      { executionSuccessful: false, toolExecutionNotifications: [{}] },
    ]);
});

test('a message holds no placeholder and no link', () => {
  expect(resultsOf(finding({ message: '{0} [a](b)' }))[0].message.text).toBe('{{0}} \\[a\\](b)');
});

test('any file name becomes a relative URI that reads back', () => {
  fc.assert(
    fc.property(awkwardText, (text) => {
      const { uri } = sarifOf(runWith(text)).results[0].locations[0].physicalLocation.artifactLocation;
      expect(uri).toMatch(/^[\w.!~*'()%/-]+$/);
      expect(decodeURIComponent(uri)).toBe(`f${text}`.toWellFormed());
    }),
    SEEDED,
  );
});
