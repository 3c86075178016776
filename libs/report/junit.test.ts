import fc from 'fast-check';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { expect, test } from 'vitest';
import { printable } from './finding-text.ts';
import { junitReport } from './junit.ts';
import { SEEDED, awkwardText, finding, result, run, runWith } from './test-support/runs.ts';

const OUTSIDE_XML = /[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

function read(xml) {
  expect(XMLValidator.validate(xml)).toBe(true);
  expect(xml.match(OUTSIDE_XML)).toBeNull();
  const isArray = (name) => name === 'testsuite' || name === 'testcase';
  const options = { ignoreAttributes: false, attributeNamePrefix: '', trimValues: false, htmlEntities: true, isArray };
  const { testsuites } = new XMLParser(options).parse(xml);
  return { ...testsuites, cases: testsuites.testsuite.flatMap(({ testcase }) => testcase) };
}

test('each state of a check has its own element, and the totals agree', () => {
  const results = [
    result('doctor:0', [finding({ level: 'warn', message: 'Careful.' })]),
    result('docex:a.md', [finding({ expected: 'one', actual: 'two' }), finding()]),
    result('docex:b.md', [finding({ message: 'It hung.' })], { status: 'could-not-run' }),
    result('docex:c.md', [], { status: 'empty', empty: 'No fences.' }),
  ];
  const report = read(junitReport(run(results, { notRun: [{ check: 'gate:results', reason: 'it is stale' }] })));
  expect(report).toMatchObject({ tests: '5', failures: '1', errors: '1', skipped: '2' });
  expect(report.cases).toMatchObject([
    { classname: 'doctor', name: 'doctor:0', 'system-out': expect.stringContaining('Careful.') },
    {
      failure: { message: 'It broke. (and 1 more)', '#text': expect.stringMatching(/a\.md:3.*\n.*\n.*-one\n.*\+two/) },
    },
    { error: { message: 'It hung.' } },
    { skipped: { message: 'No fences.' } },
    { classname: 'gate', skipped: { message: 'Not run: it is stale.' } },
  ]);
});

test('a run that checked nothing is not green', () => {
  expect(read(junitReport(run([])))).toMatchObject({ tests: '1', errors: '1' });
});

test("users' text leaves the XML well formed, and reads back", () => {
  fc.assert(
    fc.property(awkwardText, (text) => {
      const [waiver, ...cases] = read(junitReport(runWith(text))).cases;
      expect(waiver.classname).toBe('waivers');
      const names = [`docex:${text}`, `docex:other${text}`, `gate:${text}`];
      expect(cases.map(({ name }) => name)).toEqual(
        names.map((name) => printable(name).replace(OUTSIDE_XML, '\uFFFD')),
      );
    }),
    SEEDED,
  );
});
