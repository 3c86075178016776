import { afterEach, describe, expect, it, vi } from 'vitest';
import { SOURCE, TEST, countsOf, manifest, rowOf, verdictOf, workflow } from './examine.ts';

const verdict = (files) => verdictOf('flaky-quarantine', files);
const NOTE = 'FLAKY: #7 @team/web due 2099-01-31';
const LIST = { 'FLAKY.md': '- #7 @team/web due 2099-01-31\n' };
const go = (body) => `package a\nimport "testing"\n${body}\n`;

afterEach(() => vi.useRealTimers());

describe('counts in JavaScript', () => {
  it.each([
    ["it.only('a', f); describe.only('b', () => {}); fit('c', () => {}); fdescribe('d', () => {});", { test_only: 4 }],
    ["it.only.each([1])('a', f); describe.only.each`a`('b', f); test.concurrent.only('c', f);", { test_only: 3 }],
    ["import { test } from '@playwright/test'; test.describe.only('a', () => { test('b', f); });", { test_only: 1 }],
    ["import check from 'node:test'; check('a', { only: true }, f); check.only('b', f);", { test_only: 2 }],
    ["import { it as spec } from 'vitest'; spec.only(title, f);", { test_only: 1 }],
    ["import { test as base } from 'vitest'; const ours = base.extend({}); ours.only(title, f);", { test_only: 1 }],
    ["import { scenario } from './dsl'; scenario.only('a', () => {});", { test_only: 1 }],
    ["it['only']('a', f); it\n  .only('b', f); (it as X).only?.('c', f); const focus = it.only;", { test_only: 4 }],
    ["it[`only`]('a', f); test('b', { only: true as const }, f);", { test_only: 2 }],
    ["it('a', () => { const it = rows.iterator(); it.skip(); });", {}],
    ['fixture.only`a`.page`b`; fixture.skip("c"); test.only("d", f);', { test_only: 2, test_skip: 1 }],
    ["const fixture = load(); fixture.only('id');", {}],
    ["Deno.test({ name: 'a', only: true, fn() {} });", { test_only: 1 }],
    ["// it.only('a', f)\nconst a = ['it.only(', `fit(`, /it.only\\(/];", {}],
    ["it('a', () => { model.fit([1]); model.only('name'); fit(model, rows); query.skip(10); exit(1); });", {}],
    ["import { fit } from './stats'; fit('linear', () => 1);", {}],
    ["rows.forEach((it) => it.only('id')); run((context) => context.skip('a')); const { only } = suite;", {}],
    ["it('a', ({ context, query }) => { const flag = context.only; query.skip(size); });", {}],
    ["const context = open(); context.skip(2); context.only('id');", {}],
    ["it.each([{ only: true, skip: true }])('a', (row) => { row.skip(); }); test.use({ skip: true });", {}],
    ["it('a', { only: false, skip: false, retry: 0 }, f); find({ skip: 10, only: true });", {}],
    ["it.skip('a', f); xit('b', f); xtest('c', f); test.skip.each([1])('d', f); xdescribe('e', f);", { test_skip: 5 }],
    [
      "test('a', { skip: 'broken' }, f); test('b', (t) => { t.skip(); }); it('c', function () { this.skip(); });",
      { test_skip: 3 },
    ],
    ["it('a', ({ skip }) => { skip(); }); test.fixme('b', f);", { test_skip: 2 }],
    ["it.skipIf(a)('a', f); it.runIf(a)('b', f); it.todo('c');", {}],
  ])('%s', async (text, counts) => {
    expect(await countsOf({ 'a.test.ts': text })).toEqual(counts);
  });
});

it.each([
  [
    'test_a.py',
    '# @pytest.mark.skip was here\n@pytest.mark.skip(reason="a")\ndef test_a():\n    pytest.skip("b")\n@unittest.skip("c")\ndef test_c():\n    self.skipTest("d")\n    rows.skip(1)',
    4,
  ],
  [
    'test_a.py',
    'from unittest import skip, SkipTest\nfrom pytest import mark\npytestmark = mark.skip\n@skip("a")\ndef test_a():\n    raise SkipTest("b")',
    3,
  ],
  ['test_a.py', 'from pytest import skip\ndef test_a():\n    skip("a")', 1],
  ['a_test.go', go('func TestA(t *testing.T) { t.Skip("a"); t.Skipf("b"); t.SkipNow(); cursor.Skip(1) }'), 3],
  ['src/a.rs', '#[test]\n#[ignore = "slow"]\nfn a() {}\n// #[ignore]', 1],
])('counts the skips in %s', async (name, text, count) => {
  expect(await countsOf({ [name]: text })).toEqual({ test_skip: count });
});

it.each([
  ['a.test.ts', "it('a', (context) => { if (slow) context.skip(); });"],
  ['a.test.ts', "test('a', async () => { test.skip(isMobile, 'no pointer'); });"],
  ['a.test.ts', "test.skip(({ browserName }) => browserName === 'webkit', 'no codec');"],
  ['a.test.ts', "(isLinux ? it : it.skip)('a', f);"],
  ['a.test.ts', "test('a', { skip: isWindows }, f);"],
  ['test_a.py', '@pytest.mark.skipif(WINDOWS, reason="a")\ndef test_a():\n    pass'],
  ['test_a.py', 'def test_a():\n    try:\n        import b\n    except ImportError:\n        pytest.skip("a")'],
  ['a_test.go', go('func TestA(t *testing.T) { if testing.Short() { t.Skip() } }')],
  ['a_test.go', go('func need(t testing.TB) {\nif found { return }\nt.Skip()\n}')],
  ['tests/a.rs', '#[test]\n#[cfg_attr(miri, ignore)]\nfn a() {}'],
])('counts a conditional skip in %s, and asks no note of it: %s', async (name, text) => {
  expect(await countsOf({ [name]: text })).toEqual({ test_skip: 1 });
  expect(await verdict({ ...TEST, [name]: text })).toBe('ok');
});

describe('notes', () => {
  it.each([
    ['a.test.ts', `// ${NOTE}: times out\nit.skip('a', f);`],
    ['a.test.ts', `/**\n * ${NOTE}\n */\nit.skip('a', f);`],
    ['a.test.ts', `/*\n  ${NOTE}\n  It times out.\n*/\nit.skip('a', f);`],
    ['a.test.ts', `// ${NOTE}\n// See FLAKY.md\nit.skip('FLAKY upload', f);`],
    ['test_a.py', `# ${NOTE}\n@pytest.mark.parametrize(\n    "a", [1]\n)\n@pytest.mark.skip\ndef test_a(a):\n    pass`],
    ['a.test.ts', `it.skip('a', f); // ${NOTE}`],
    ['a.test.ts', `// ${NOTE}\nit('a', (t) => {\n  t.skip();\n});`],
    ['test_a.py', `# ${NOTE}\n@pytest.mark.slow\n@pytest.mark.skip\ndef test_a():\n    pass`],
    ['test_a.py', `@pytest.mark.skip(reason="${NOTE}")\ndef test_a():\n    pass`],
    ['a_test.go', go(`// ${NOTE}\nfunc TestA(t *testing.T) {\n\tt.Skip()\n}`)],
    ['tests/a.rs', `// ${NOTE}\n#[test]\n#[ignore]\nfn a() {}`],
  ])('accepts in %s: %s', async (name, text) => {
    expect(await verdict({ ...TEST, ...LIST, [name]: text })).toBe('ok');
  });

  const skipped = (note) => ({ 'a.test.ts': `// ${note}\nit.skip('a', f);` });

  it.each([
    ['no note', { ...LIST, ...skipped('later') }, 'has no FLAKY note'],
    [
      'a note on another test',
      { ...LIST, 'a.test.ts': `// ${NOTE}\nit('a', f);\nit.skip('b', f);` },
      'has no FLAKY note',
    ],
    [
      'a note in another file',
      { ...LIST, ...skipped(''), 'b.test.ts': `// ${NOTE}\nit('b', f);` },
      'has no FLAKY note',
    ],
    [
      'one note for two',
      { ...LIST, 'a.test.ts': `it.skip('a', f); // ${NOTE}\nit.skip('b', f);` },
      "it.skip('b') has no",
    ],
    ['no owner', { ...LIST, ...skipped('FLAKY: #7 due 2099-01-31') }, 'does not read'],
    ['an impossible date', { ...LIST, ...skipped('FLAKY: #7 @a due 2099-02-30') }, 'which is no date'],
    ['an entry that is commented out', { ...skipped(NOTE), 'FLAKY.md': '<!-- - #7 -->' }, 'names #7'],
    ['no list', skipped(NOTE), 'there is no FLAKY.md'],
    ['a list of other issues', { ...skipped(NOTE), 'FLAKY.md': '- #71 @a due 2099-07-07' }, 'names #7'],
    [
      'a condition that always holds',
      { 'test_a.py': '@pytest.mark.skipif(True, reason="")\ndef test_a():\n    pass' },
      'has no FLAKY note',
    ],
  ])('warns of %s', async (_, files, problem) => {
    expect(await rowOf('flaky-quarantine', files)).toMatchObject({
      level: 'warn',
      message: expect.stringContaining(problem),
    });
  });

  it('reads a list in JSON', async () => {
    expect(await verdict({ ...skipped(NOTE), 'qa/.verify-flaky.json': [{ issue: 7 }] })).toBe('ok');
    expect(await verdict({ ...skipped(NOTE), '.verify-flaky.json': [{ issue: 8, due: '2099-07-07' }] })).toBe(
      'test-skip',
    );
  });

  it('holds through the due date in UTC, and no longer', async () => {
    vi.useFakeTimers({ toFake: ['Date'], now: new Date('2099-01-31T23:59:59Z') });
    expect(await verdict({ ...LIST, ...skipped(NOTE) })).toBe('ok');
    vi.setSystemTime(new Date('2099-02-01T00:00:00Z'));
    const { findings } = await rowOf('flaky-quarantine', { ...LIST, ...skipped(NOTE) });
    expect(findings).toMatchObject([{ level: 'warn', line: 2, alwaysNew: true }]);
  });

  it('still holds quarantined skips to the totals file', async () => {
    expect(await verdict({ ...LIST, ...skipped(NOTE), '.verify-baseline.json': { test_skip: 0 } })).toBe('over-total');
  });
});

it.each([
  [{ 'playwright.config.ts': 'export default { retries: process.env.CI ? 2 : 0 };' }, 'test-retry'],
  [{ 'vitest.config.ts': 'export default defineConfig(() => ({ test: { retry: 3 } }));' }, 'test-retry'],
  [{ 'cypress.config.js': 'module.exports = { retries: { runMode: 2, openMode: 0 } };' }, 'test-retry'],
  [manifest({}, { mocha: { retries: 2 } }), 'test-retry'],
  [manifest({}, { config: { retries: 2 } }), 'ok'],
  [{ 'pytest.ini': '[pytest]\nreruns = 2' }, 'test-retry'],
  [{ 'api/pyproject.toml': '[tool.pytest.ini_options]\naddopts = ["--reruns", "2"]' }, 'test-retry'],
  [{ '.mocharc.yml': 'retries: 2' }, 'test-retry'],
  [{ 'jest.setup.js': 'jest.retryTimes(3);' }, 'test-retry'],
  [{ 'a.test.ts': "it('a', { retry: 2 }, f);" }, 'test-retry'],
  [{ 'a.test.ts': 'test.describe.configure({ retries: 2 });' }, 'test-retry'],
  [{ 'test_a.py': '@pytest.mark.flaky(reruns=2)\ndef test_a():\n    pass' }, 'test-retry'],
  [{ 'pytest.ini': '[pytest]\naddopts = -q\n  --reruns 2' }, 'test-retry'],
  [manifest({ test: 'playwright test --retries=2' }), 'test-retry'],
  [{ 'playwright.config.ts': '// retries: 2\nexport default { retries: 0, use: { client: { retries: 3 } } };' }, 'ok'],
  [{ 'a.test.ts': "it('a', () => connect({ retries: 3 }));" }, 'ok'],
  [manifest({ test: 'playwright test --repeat-each=5' }), 'ok'],
  [workflow('run: curl --retry 3 localhost/test'), 'ok'],
])('judges retries in %j', async (files, expected) => {
  expect(await verdict({ ...TEST, ...files })).toBe(expected);
});

it.each([
  ['no tests', SOURCE, 'info'],
  ['tests that cannot be focused', { 'test_a.py': 'def test_a():\n    pass' }, 'info'],
  ['a focus in a fixture', { ...TEST, 'tests/fixtures/a.test.ts': "it.only('a', f);" }, 'ok'],
  ['a focus in the input of a Rust test', { 'Cargo.toml': '', 'tests/cases/a.js': "it.only('a', f);" }, 'info'],
  [
    'a focus in a JavaScript package beside Rust',
    { 'Cargo.toml': '', 'web/package.json': {}, 'web/tests/a.js': "it.only('a', f);" },
    'test-only',
  ],
  [
    'a focus beside a list of Python tools',
    { 'tests/requirements.txt': '', 'tests/a.js': "it.only('a', f);" },
    'test-only',
  ],
  ['a focus under a header that says generated', { 'a.test.ts': "// @generated\nit.only('a', f);" }, 'test-only'],
  [
    'a focus that the totals file allows',
    { 'a.test.ts': "it.only('a', f);", '.verify-baseline.json': { test_only: 1 } },
    'test-only',
  ],
])('judges %s', async (_, files, expected) => {
  expect(await verdict(files)).toBe(expected);
});
