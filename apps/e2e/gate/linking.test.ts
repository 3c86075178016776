// How tests are linked to the cases of spec-kit, Kiro, OpenSpec and Gherkin.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folder } from '../../../libs/test-support/folder.ts';
import { init } from '../../api/init.ts';
import { PROJECT_ROOT } from '../support/cli.ts';
import { jsonl, judge, junit } from './project.ts';

const requirements = (count) =>
  Array.from({ length: count }, (_, index) => `- **FR-00${index + 1}**: It MUST`).join('\n');
const criteria = '### Requirement 1\n#### Acceptance Criteria\n1. a\n2. b\n3. c';
const SPEC_KIT = { 'specs/001-cart/spec.md': requirements(3), 'specs/002-refund/spec.md': requirements(1) };
const KIRO = { '.kiro/specs/cart/requirements.md': criteria, '.kiro/specs/cart/design.md': '### Property 1: a' };
const OPENSPEC = {
  'openspec/specs/cart/spec.md':
    '### Requirement: Totals\n#### Scenario: Empty\n#### Scenario: Prices are added\n#### Scenario: Prices are added twice\n### Requirement: Tax\n#### Scenario: Empty',
};

/** The results are written last, so that they are never stale. */
const projectOf = (specs, results, files = {}) =>
  folder({
    'verigraph.json': { gate: { specs: Object.keys(specs), results: 'results' } },
    ...specs,
    ...files,
    results,
  });
const run = (...parts) => judge(projectOf(...parts));
const provedIn = ({ features }) =>
  features.flatMap(({ feature, proved }) => proved.map((id) => `${feature}/${id}`)).join();
const rulesIn = ({ findings }) => findings.map(({ id }) => id);

test.for([
  ['FR-002 adds', '001-cart/FR-002'],
  ['test_fr_002_adds', '001-cart/FR-002'],
  ['adds (FR-002..FR-003)', '001-cart/FR-002,001-cart/FR-003'],
  ['FR-0021', ''],
  ['FR-001 empties the cart', ''],
  ['002-refund/FR-001', '002-refund/FR-001'],
  ['001-cart/FR-001, 002-refund/FR-001', '001-cart/FR-001,002-refund/FR-001'],
  ['spec 002: FR-001', '002-refund/FR-001'],
  ['FR-001 GET /cart/items', ''],
  ['TestRefund/FR-001_adds', '002-refund/FR-001'],
  ['Refunds > FR-001', '002-refund/FR-001'],
  [{ name: 'FR-001 empties the cart', classname: 'tests/refund.test.ts' }, '002-refund/FR-001'],
  [{ name: 'FR-001', classname: 'cart and refund' }, ''],
  ['002-refund/FR-003', ''],
  ['003-gone/FR-003', ''],
])('spec-kit: %j proves "%s"', async ([name, proved]) =>
  expect(provedIn(await run(SPEC_KIT, junit(name)))).toBe(proved),
);

test.for([
  ['adds (Requirements 1.1, 1.3)', 'cart/1.1,cart/1.3'],
  ['Req 1.1-1.3', 'cart/1.1,cart/1.2,cart/1.3'],
  ['test_requirement_1_2_adds', 'cart/1.2'],
  ['要件1.2', 'cart/1.2'],
  ['Feature: cart, Property 1: adds', 'cart/Property 1'],
  ['rounds 1.1, Requirement 1, Requirement 1.12, prereq 1.1', ''],
  ['Feature: gift-cards, Requirements 1.1', ''],
])('Kiro: %j proves "%s"', async ([name, proved]) => expect(provedIn(await run(KIRO, junit(name)))).toBe(proved));

test.for([
  ['Cart prices are added', 'cart/Prices are added'],
  ['test_prices_are_added_twice', 'cart/Prices are added twice'],
  ['checks that Prices are added right', 'cart/Prices are added'],
  ['logs when prices are added', ''],
  ['Tax > empty', 'cart/Empty'],
  ['Tax > parser > empty', ''],
  ['Empty', ''],
  ['Tax > an empty name is refused', ''],
])('OpenSpec: %j proves "%s"', async ([name, proved]) =>
  expect(provedIn(await run(OPENSPEC, junit(name)))).toBe(proved),
);

test('init offers the settings for the specs that it finds, and leaves the choice to the user', async () => {
  const project = folder({ ...SPEC_KIT, ...KIRO });
  const offers = async () => (await init({ root: project.root })).notes.filter((note) => note.includes('"gate"'));
  expect(await offers()).toEqual([expect.stringContaining('"specs": ["specs", ".kiro/specs"]')]);
  await expect(judge(project)).rejects.toMatchObject({ code: 'PROJECT_NOT_INITIALIZED' });
  project.write({ 'verigraph.json': { gate: {} } });
  expect(await offers()).toEqual([]);
});

test('a result that could belong to several cases is reported, and its failure still counts', async () => {
  const data = await run(SPEC_KIT, junit('FR-002', 'FR-001 a', 'FR-001 b: fail'));
  expect([rulesIn(data), data.failed_cases]).toEqual([['gate/ambiguous-result'], [{ id: 'FR-001 b', error: '' }]]);
  expect(data.uncovered_cases).toEqual(['001-cart/FR-001', '002-refund/FR-001', 'FR-003']);
});

test('a JSONL line names its feature before its ID or in a field', async () => {
  const lines = `${jsonl('002-refund/FR-001', 'FR-001', 'FR-002')}{"id":"FR-001","status":"fail","feature":"cart"}`;
  const data = await run(SPEC_KIT, lines);
  expect([provedIn(data), data.failed_cases[0].id]).toEqual(['001-cart/FR-002,002-refund/FR-001', '001-cart/FR-001']);
});

test('the same ID in two projects goes by where the results lie', async () => {
  const data = await judge(
    folder({
      'verigraph.json': { gate: { results: '*/junit.xml' } },
      'a/docs/x-test-cases.md': '| UT-S01-01 | one |',
      'b/docs/x-test-cases.md': '| UT-S01-01 | two |',
      'a/junit.xml': junit('UT-S01-01'),
    }),
  );
  expect(data.uncovered_cases).toEqual(['b/docs/x-test-cases.md/UT-S01-01']);
});

test('a requirement fails when all its tests were skipped, and a scenario does not', async () => {
  expect((await run(KIRO, junit('Req 1.1-1.3', 'Property 1', 'Property 1 too: skip'))).gate.reason).toBeNull();
  expect(rulesIn(await run(KIRO, junit('Req 1.1-1.3', 'Property 1: skip')))).toEqual(['gate/skipped-criterion']);
  const scenarios = junit('Tax > Empty: skip', 'Totals > Empty', 'Prices are added', 'Prices are added twice');
  expect(await run(OPENSPEC, scenarios)).toMatchObject({ gate: { reason: null }, findings: [] });
});

test.for([SPEC_KIT, KIRO, OPENSPEC])('the text that the report offers links each case, and no other', async (specs) => {
  const project = projectOf(specs, junit('other'));
  const links = (await judge(project)).features.flatMap(({ untested }) => untested.map(({ link }) => link));
  expect(project.read('.verigraph/out/acceptance-report.md')).toContain(`| \`${links[0]}\` |`);
  const source = { 'a.test.js': links.map((link, index) => `// ${link}\ntest('t${index}', () => {});`).join('\n') };
  for (const [index, link] of links.entries()) {
    expect((await run(specs, junit(link))).summary.passed_count, link).toBe(1);
    expect((await run(specs, junit(`t${index}`), source)).summary.passed_count, link).toBe(1);
  }
  expect((await run(specs, junit(...links))).gate.result).toBe('PASS');
});

describe('a link in a comment', () => {
  const LINK = 'Validates: Requirements 1.2';
  const js = (text) => ({ 'a.test.ts': text });

  test.for([
    [js(`// ${LINK}\nit('adds', () => {});`), 'adds'],
    [js(`it('adds', () => {\n// ${LINK}\n});`), { name: 'adds', classname: 'a.test.ts' }],
    [js(`/** **${LINK}** */\ndescribe('Cart', () => {\nit('adds', () => {});\n});`), 'Cart > adds'],
    [js(`describe('Cart', () => {\n// ${LINK}\nit('adds', () => {});\n});`), 'Cart adds'],
    [js(`// ${LINK}\nit.each([1])('adds %i items', () => {});`), 'adds 1 items'],
    [
      { 'test_a.py': `class TestA:\n    def test_adds(self):\n        """${LINK}"""` },
      { name: 'test_adds[1]', classname: 'test_a.TestA' },
    ],
    [{ 'a_test.go': `package a\n// ${LINK}\nfunc TestAdds(t *testing.T) {}` }, 'TestAdds'],
    [{ 'src/lib.rs': `mod tests {\n/// ${LINK}\n#[test]\nfn adds() {}\n}` }, 'tests::adds'],
  ])('in %j counts through %j', async ([files, result]) => {
    expect(provedIn(await run(KIRO, junit(result), files))).toBe('cart/1.2');
  });

  test.for([
    ['its test did not run', js(`// ${LINK}\nit('other', () => {});\nit('adds', () => {});`)],
    ['it heads the file', js(`// ${LINK}\nimport 'x';\nit('adds', () => {});`)],
    ['it is loose in a suite', js(`describe('', () => {\n// ${LINK}\n\nit('adds', () => {});\n});`)],
    ['it is a plan', js(`// TODO: ${LINK}\nit('adds', () => {});`)],
    ['its test is commented out', js(`// it('${LINK}', () => {});\nit('adds', () => {});`)],
    [
      'another file has a test of that name',
      { ...js(`// ${LINK}\nit('adds', () => {});`), 'b.test.ts': "it('adds', () => {});" },
    ],
  ])('does not count when %s', async ([, files]) => expect(provedIn(await run(KIRO, junit('adds'), files))).toBe(''));

  test('at the top of a file gets a warning that says where it belongs', async () => {
    const data = await run(KIRO, junit('Req 1.1'), js(`// ${LINK}\nimport 'x';\nit('adds', () => {});`));
    expect(data.findings).toMatchObject([{ id: 'gate/loose-link', file: 'a.test.ts' }]);
  });

  test("takes its test's failure, and the top of the file may name the feature", async () => {
    const specs = { ...KIRO, '.kiro/specs/refund/requirements.md': criteria };
    const data = await run(
      specs,
      junit('adds: fail'),
      js(`// Feature: refund\nimport 'x';\n// ${LINK}\nit('adds', () => {});`),
    );
    expect(data.failed_cases).toEqual([{ id: 'refund/1.2', error: '' }]);
  });
});

test("the source tells jest's todo from a test that passed in no time", async () => {
  const results = junit({ name: ' FR-002', time: '0' }, { name: ' FR-003', time: '0' }).replace(
    '<testsuite',
    '$& tests="1"',
  );
  expect(provedIn(await run(SPEC_KIT, results))).toBe('');
  const source = { 'a.test.js': "test('FR-002', () => {});\ntest.todo('FR-003');" };
  expect(provedIn(await run(SPEC_KIT, results, source))).toBe('001-cart/FR-002');
});

describe('Gherkin', () => {
  const scenarios = ['passes', 'fails', 'is skipped', 'is pending', 'is undefined', 'passes on retry'];
  const outline = 'Rule: Prices\nScenario Outline: Adding <count> items\nGiven x\nExamples: Small\n|count|\n|1|\n|2|';
  const specs = {
    'features/shop.feature': `Feature: Shop\n${scenarios.map((title) => `Scenario: It ${title}\n`).join('')}${outline}`,
    'features/other.feature': 'Feature: Other\nScenario: It passes\nScenario: Shop',
  };

  test.for(['xml', 'json', 'ndjson'])("Cucumber's own %s report is matched by feature and title", async (format) => {
    const report = readFileSync(join(PROJECT_ROOT, `libs/repo/results/fixtures/cucumber-mixed.${format}`), 'utf8');
    const data = await run(specs, report);
    expect(provedIn(data)).toBe('Shop/It passes,Shop/It passes on retry,Shop/Adding <count> items');
    expect([data.summary.failed_count, data.uncovered_cases, data.findings]).toEqual([
      3,
      ['Other/It passes', 'Shop'],
      [],
    ]);
  });

  test('a scenario of a feature that is not among the specs proves nothing', async () => {
    const report = junit({ name: 'It fails', classname: 'Elsewhere' }).replace('<testsuite', '$& name="Cucumber"');
    expect(provedIn(await run(specs, report))).toBe('');
  });

  test('an outline needs a result for every example', async () => {
    expect(provedIn(await run(specs, junit('Adding <count> items -- @1.1 Small')))).toBe('');
  });
});
