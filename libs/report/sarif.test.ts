import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sarifReport } from './sarif.ts';
import { SEEDED, awkwardText, finding, result, run, runWith } from './test-support/runs.ts';

const sarifOf = (of) => JSON.parse(sarifReport(of)).runs[0];
const resultsOf = (...findings) => sarifOf(run([result('docex:a.md', findings)])).results;
const fingerprints = (results) => results.map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash);

test('a finding has a described rule, a level and a place, and a known one is left out', () => {
  const findings = [
    finding({ rule: 'b' }),
    finding({ rule: 'a', level: 'warn', file: undefined }),
    finding({ rule: 'c', level: 'info', ratchet: 'known' }),
  ];
  const { tool, results, invocations } = sarifOf(run([result('doctor:2', findings)]));
  const at = (uri, startLine) => [{ physicalLocation: { artifactLocation: { uri }, region: { startLine } } }];
  expect(tool.driver.rules.map(({ id }) => id)).toEqual(['a', 'b']);
  expect(tool.driver.rules[0]).toMatchObject({
    fullDescription: { text: expect.stringContaining('doctor') },
    help: {},
  });
  expect(results).toMatchObject([
    { ruleId: 'b', level: 'error', message: { text: 'It broke.' }, locations: at('a.md', 3) },
    { ruleId: 'a', level: 'warning', locations: at('verigraph.json', 1) },
  ]);
  expect(invocations).toMatchObject([{ executionSuccessful: true }]);
});

test('fingerprints survive moved lines, other findings and a baseline, and twins differ', () => {
  const before = fingerprints(resultsOf(finding({ line: 3 }), finding({ line: 9 })));
  const moved = [finding({ line: 13, level: 'info', ratchet: 'known' }), finding({ line: 19, ratchet: 'new' })];
  const after = fingerprints(resultsOf(finding({ line: 1, message: 'Another.' }), ...moved));
  expect(after).toEqual([before[1], expect.not.stringContaining(before[0])]);
  expect(new Set(before).size).toBe(2);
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

test('past the limit of code scanning, the worst results are kept and the rest counted', () => {
  const findings = [...Array(25_002).fill(finding({ level: 'warn' })), finding()];
  const { results, invocations } = sarifOf(run([result('gate:results', findings)]));
  expect([results.length, results[0].level]).toEqual([25_000, 'error']);
  expect(invocations[0].toolExecutionNotifications[0].message.text).toMatch(/^3 more/);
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
