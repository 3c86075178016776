import fc from 'fast-check';
import { expect, test } from 'vitest';
import { VerigraphError } from '../../core/error.ts';
import { parseJunit } from './junit.ts';

const suite = (body, attributes = '') => `<testsuite name="suite" ${attributes}>${body}</testsuite>`;
const parse = (xml) => parseJunit([xml], 'r.xml');

test.for([
  ['<testcase/>', 'pass'],
  ['<testcase><failure/></testcase>', 'fail'],
  ['<testcase><error></error></testcase>', 'fail'],
  ['<testcase><skipped/><failure/><failure/></testcase>', 'fail'],
  ['<testcase><failure/><rerunFailure/></testcase>', 'fail'],
  ['<testcase status="fail"/>', 'fail'],
  ['<testcase><Failure/></testcase><TestCase Status="disabled"/>', 'fail skip'],
  ['<testcase><skipped/></testcase>', 'skip'],
  ["<testcase status='disabled'/>", 'skip'],
  ['<testcase status="notrun" result="suppressed"/>', 'skip'],
  ['<testcase><flakyFailure message="first try"/></testcase>', 'pass'],
  ['<testcase><system-out><![CDATA[<failure/>]]></system-out></testcase>', 'pass'],
  ['<error message="no such class"/>', 'fail'],
  [suite(suite('<testcase/>')) + suite('') + '<testcase><skipped/></testcase>', 'pass skip'],
  [suite('', 'failures="1"'), 'fail'],
  [suite('<testcase/>', 'tests="99" failures="0"'), 'pass'],
  [suite('<testcase/>', 'errors="1"'), 'pass fail'],
  [suite('<testcase><flakyError/></testcase>', 'errors="1"'), 'pass'],
  ['<testcase status="untested"/><testcase status="NotRun"/><testcase result="blocked"/>', 'skip skip skip'],
  ['<testcase status="timedout"/>', 'fail'],
  ['<testcase><skipped type="todo"/><failure/></testcase>', 'skip'],
  [suite('<testcase><skipped/><failure/></testcase>', 'failures="0"'), 'skip'],
  [suite('<testcase><skipped type="todo"/><failure/></testcase>', 'failures="1" errors="1"'), 'skip fail'],
  [suite('<testcase time="0.1"/><testcase time="0"/>', 'tests="1"'), 'pass skip'],
  ['<testcase><system-out>\u001B[31m &#27; &nbsp; ]]></system-out></testcase>', 'pass'],
])('%s is %s', ([body, statuses]) => {
  for (const xml of [suite(body), `<?xml version="1.0"?>\n<testsuites tests="0">${suite(body)}</testsuites>`]) {
    expect(parse(xml).map(({ status }) => status)).toEqual(statuses.split(' '));
  }
});

test("a test has its names and its own properties, never its output or the run's properties", () => {
  const properties = (name, value) => `<properties><property name="${name}" value="${value}"/></properties>`;
  const inner = `${properties('verifies', 'C')}<failure message="x">y</failure><system-out>z</system-out>`;
  const body = `${properties('sun.java.command', 'w')}${properties('id', 'D')}<testcase name="007" classname="B">${inner}</testcase>`;
  expect(parse(suite(body))[0]).toMatchObject({
    name: '007',
    classname: 'B',
    suites: ['suite'],
    properties: ['D', 'C'],
  });
});

test("XML's escapes are decoded once, and a DTD's entities never", () => {
  const dtd = '<!DOCTYPE testsuite [<!ENTITY id "UT-S01-01">]>';
  const [found] = parse(
    dtd + suite('<testcase name="&id; &amp;lt; &#x4E2D;&#10;"><failure>a &lt; b</failure></testcase>'),
  );
  expect(found).toMatchObject({ name: '&id; &lt; 中\n', error: 'a < b' });
});

test('empty lines before the declaration do no harm', () => {
  expect(parse(`\n\n<?xml version="1.0"?>${suite('<testcase/>')}`)).toHaveLength(1);
});

test('a file cut at any point is an error', () => {
  const body = '<testcase name="a"/><!-- c --><testcase name="b"><failure><![CDATA[x]]></failure></testcase>';
  for (const xml of [suite(body), `<?xml version="1.0"?><testsuites>${suite(body)}</testsuites>`]) {
    for (let length = 0; length < xml.length; length += 1) {
      expect(() => parse(xml.slice(0, length)), xml.slice(0, length)).toThrow(VerigraphError);
    }
  }
});

test('a report gives the same tests however it is split into parts', () => {
  const log = '<system-out>a &amp; <![CDATA[<failure/>]]]></system-out>';
  const xml = suite(
    `<testcase name="a &lt; b">${log}</testcase><testcase name="c"><failure>d</failure>${log}</testcase>`,
  );
  expect(parseJunit([...xml], 'r.xml')).toEqual(parse(xml));
});

test('only a failure that a pass of the same test follows may be a retry, and never in jest', () => {
  const [passed, failed] = ['<testcase name="a"/>', '<testcase name="a"><failure/></testcase>'];
  const retried = (xml) => parse(xml).filter(({ mayBeRetried }) => mayBeRetried).length;
  const inJest = `<testsuites name="jest tests">${suite(failed + passed)}</testsuites>`;
  const apart = `<testsuites>${suite(failed) + suite(passed)}</testsuites>`;
  expect([suite(failed + passed), suite(passed + failed), inJest, apart].map(retried)).toEqual([1, 0, 0, 0]);
});

test('a secret is masked before the text of a failure is cut', () => {
  const failure = `<testcase><failure>${'x'.repeat(1995)}canary-7d41c0b9</failure></testcase>`;
  expect(parseJunit([suite(failure)], 'r.xml', { API_TOKEN: 'canary-7d41c0b9' })[0].error).toMatch(/x\*\*\*$/);
});

test('other XML, and nesting past the limit, are refused', () => {
  expect(() => parse('<coverage/>')).toThrow('not JUnit XML');
  expect(() => parse('<testsuite>'.repeat(5000) + '</testsuite>'.repeat(5000))).toThrow('nested');
});

test('a damaged file is read or refused, and never crashes the reader', () => {
  const xml = suite('<testcase name="a"><properties><property value="v"/></properties><failure>x</failure></testcase>');
  const damage = fc.tuple(
    fc.nat(xml.length),
    fc.nat(9),
    fc.constantFrom('', '<', '>', '"', '&', '/', '<a>', '<!', '<?'),
  );
  const survives = ([at, cut, put]) => {
    try {
      expect(parse(xml.slice(0, at) + put + xml.slice(at + cut)).length).toBeLessThan(3);
    } catch (error) {
      expect(error).toBeInstanceOf(VerigraphError);
    }
  };
  fc.assert(fc.property(damage, survives), { seed: 35, numRuns: 1000 });
});
