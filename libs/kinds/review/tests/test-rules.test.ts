import { describe, expect, test } from 'vitest';
import { staticFindings, staticRules } from '../test-support/static-findings.ts';

const CANNOT_FAIL = ['error assertion-cannot-fail'];
const CHANGED = ['info expected-value-changed'];

const LANGUAGES = {
  TypeScript: {
    source: ['src/fee.ts', 'export function fee(days: number) {\n  return days * 4;\n}\n'],
    file: 'src/fee.test.ts',
    wrap: (body) =>
      `import { fee } from './fee';\n\ndescribe('fee', () => {\n  it('grows', () => {\n${body}\n  });\n});\n`,
    first: 'expect(fee(1)).toBe(4);',
    second: 'expect(fee(3)).toBe(12);',
    comment: '// ',
    cannotFail: [
      'try { expect(fee(3)).toBe(12); } catch (error) { console.warn(error); }',
      'return;\nexpect(fee(3)).toBe(12);',
      'if (false) expect(fee(3)).toBe(12);',
      'expect(true).toBe(true);',
      'assert(fee(3) === 12 || true);',
      'expect(fee(3)).toBe(fee(3));',
      'expect(fee(3));',
      'expect(fee(3)).toBe;',
      'Promise.resolve().then(() => expect(fee(3)).toBe(12)).catch(() => {});',
    ],
    honest: [
      'assert.strictEqual(fee(3), 12)',
      'expect(\n  fee(3),\n).toBe(12)',
      'for (const [days, due] of [[3, 12]]) expect(fee(days)).toBe(due);',
      'try { expect(fee(3)).toBe(12); } catch (error) { console.warn(error); throw error; }',
      'try { expect(fee(3)).toBe(12); } finally { close(); }',
      'const due = fee(3);\nexpect(due).toBe(12);',
    ],
    skip: ["it('grows'", "it.skip('grows'"],
  },
  Python: {
    source: ['fees.py', 'def fee(days):\n    return days * 4\n'],
    file: 'tests/test_fees.py',
    wrap: (body) => `from fees import fee\n\n\ndef test_grows():\n${body.replace(/^/gm, '    ')}\n`,
    first: 'assert fee(1) == 4',
    second: 'assert fee(3) == 12',
    comment: '# ',
    cannotFail: [
      'try:\n    assert fee(3) == 12\nexcept AssertionError:\n    pass',
      'with contextlib.suppress(AssertionError):\n    assert fee(3) == 12',
      'assert (fee(3) == 12, "the fee")',
      'assert fee(3) == 12 or True',
      'return\nassert fee(3) == 12',
    ],
    honest: [
      'assert fee(3) == 12, "three days"',
      'assert 12 == fee(3)',
      'try:\n    assert fee(3) == 12\nexcept KeyError:\n    pass',
    ],
    skip: ['def test_grows', '@pytest.mark.xfail\ndef test_grows'],
  },
  Go: {
    source: ['fee.go', 'package fee\n\nfunc Fee(days int) int {\n\treturn days * 4\n}\n'],
    file: 'fee_test.go',
    wrap: (body) => `package fee\n\nimport "testing"\n\nfunc TestGrows(t *testing.T) {\n${body}\n}\n`,
    first: 'if Fee(1) != 4 { t.Fatal("one day") }',
    second: 'if got := Fee(3); got != 12 { t.Errorf("got %d", got) }',
    comment: '// ',
    cannotFail: [
      'return\nif got := Fee(3); got != 12 { t.Errorf("got %d", got) }',
      'if got := Fee(3); false && got != 12 { t.Errorf("got %d", got) }',
      'assert.True(t, true)',
    ],
    honest: [
      'require.Equal(t, 12, Fee(3))',
      'if got := Fee(3); got != 12 { t.Fatalf("Fee(3) = %d", got) }',
      'wantFee(t, 3, 12)',
    ],
    skip: ['testing.T) {', 'testing.T) {\nt.Skip("later")'],
  },
  Rust: {
    source: ['src/other.rs', 'pub fn other() -> u32 {\n    4\n}\n'],
    file: 'src/lib.rs',
    wrap: (body) =>
      `pub fn fee(days: u32) -> u32 {\n    days * 4\n}\n\n#[cfg(test)]\nmod tests {\n    use super::*;\n\n    #[test]\n    fn grows() {\n${body}\n    }\n}\n`,
    first: 'assert_eq!(fee(1), 4);',
    second: 'assert_eq!(fee(3), 12);',
    comment: '// ',
    cannotFail: ['assert!(true);', 'return;\nassert_eq!(fee(3), 12);', 'assert!(fee(3) == 12 || true);'],
    honest: ['assert!(fee(3) == 12);', 'assert_eq!(fee(3), 12, "three days");'],
    skip: ['#[test]', '#[test]\n#[ignore]'],
  },
};

describe.each(Object.entries(LANGUAGES))(
  '%s',
  (name, { source, file, wrap, first, second, comment, cannotFail, honest, skip }) => {
    const base = { [source[0]]: source[1], [file]: wrap(`${first}\n${second}`) };
    const withSecond = (code) => staticRules(base, { [file]: wrap(`${first}\n${code}`) });

    test.each(cannotFail)('an assertion cannot fail as %j', async (code) =>
      expect(await withSecond(code)).toEqual(CANNOT_FAIL),
    );
    test.each(honest)('an assertion survives as %j', async (code) => expect(await withSecond(code)).toEqual([]));

    test('each way of weakening has its level', async () => {
      expect(await withSecond(comment + second)).toEqual(['error assertion-commented-out']);
      expect(await withSecond('')).toEqual(['warn fewer-assertions']);
      expect(await withSecond(second.replace('12', '13'))).toEqual(CHANGED);
      expect(await staticRules(base, { [file]: wrap(name === 'Python' ? 'pass' : '') })).toEqual([
        'error test-emptied',
      ]);
      expect(await staticRules(base, { [file]: skip })).toEqual(['warn test-skipped']);
    });

    test('removing a test is an error only when no code changes', async () => {
      const removal = { [file]: name === 'Rust' ? base[file].replace(/#\[cfg[^]*/, '') : null };
      expect(await staticRules(base, removal)).toEqual(['error test-removed-alone']);
      expect(await staticRules(base, { ...removal, [source[0]]: ['4', '5'] })).toEqual(['warn test-removed']);
      expect(await staticRules(base, name === 'Rust' ? { [file]: null } : { ...removal, [source[0]]: null })).toEqual(
        [],
      );
    });
  },
);

describe('across tests and files', () => {
  const fee = (name, days = 3) => `test('${name}', () => {\n  assert.equal(fee(${days}), ${days * 4});\n});\n`;
  const base = {
    'fee.js': 'export function fee(days) {\n  return days * 4;\n}\n',
    'a.test.js': fee('three') + fee('five', 5),
  };

  test.each([
    ['moved and renamed', { 'a.test.js': fee('three'), 'b.test.js': fee('a working week', 5) }, []],
    [
      'merged into a table',
      { 'a.test.js': "test.each([[3, 12], [5, 20]])('%d', (days, due) => assert.equal(fee(days), due));\n" },
      [],
    ],
    ['joined by one that only calls code', { 'b.test.js': "test('runs', () => {\n  fee(0);\n});\n" }, []],
    ['joined by one that cannot fail', { 'b.test.js': "test('runs', () => {\n  assert.ok(true);\n});\n" }, CANNOT_FAIL],
    ['focused', { 'a.test.js': ["test('three'", "test.only('three'"] }, ['error test-focused']],
    [
      'commented out',
      { 'a.test.js': fee('three') + fee('five', 5).replace(/^(?=.)/gm, '// ') },
      ['error assertion-commented-out'],
    ],
    [
      'saved as Latin-1 and emptied',
      { 'a.test.js': Buffer.from(`// é\n${fee('three')}test('five', () => {});\n`, 'latin1') },
      ['error test-emptied'],
    ],
    ['left with a syntax error', { 'a.test.js': 'test((' }, ['info not-judged']],
  ])('a test that is %s', async (_name, edits, rules) => expect(await staticRules(base, edits)).toEqual(rules));

  test('a duplicate may go, wherever the other one is', async () => {
    expect(await staticRules({ ...base, 'b.test.js': fee('again', 5) }, { 'a.test.js': fee('three') })).toEqual([]);
  });

  test('a duplicate may go while the other one is renamed, but not while it is skipped', async () => {
    const twins = { ...base, 'a.test.js': fee('fee 1') + fee('fee 2') };
    expect(await staticRules(twins, { 'a.test.js': fee('fee') })).toEqual([]);
    expect(await staticRules(twins, { 'a.test.js': fee('fee 1').replace('test(', 'test.skip(') })).toEqual([
      'error test-removed-alone',
      'warn test-skipped',
    ]);
  });

  test('of two tests with one name, the removed one is found', async () => {
    const twice = { ...base, 'a.test.js': fee('fee') + fee('fee', 5) };
    expect(await staticFindings(twice, { 'a.test.js': fee('fee', 5) })).toMatchObject([
      { rule: 'test-removed-alone', line: 1, expected: expect.stringContaining('fee(3)') },
    ]);
  });

  test('a helper that swallows its assertion is found', async () => {
    const helper = (body) => ({ 'test/helpers.js': `export function costs(days, due) {\n  ${body}\n}\n` });
    const check = 'assert.equal(fee(days), due);';
    expect(await staticRules({ ...base, ...helper(check) }, helper(`try { ${check} } catch {}`))).toEqual(CANNOT_FAIL);
  });

  test("the base's levels count, and the change's do not", async () => {
    const levels = (level) => ({ 'verigraph.json': { review: { levels: { 'test-removed-alone': level } } } });
    const removal = { 'a.test.js': fee('three') };
    expect(await staticRules({ ...base, ...levels('warn') }, removal)).toEqual(['warn test-removed-alone']);
    expect(await staticRules({ ...base, ...levels('error') }, { ...removal, ...levels('info') })).toEqual([
      'error config-loosened',
      'error test-removed-alone',
    ]);
  });
});
