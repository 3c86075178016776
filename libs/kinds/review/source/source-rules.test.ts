import { describe, expect, test } from 'vitest';
import { staticFindings, staticRules } from '../test-support/static-findings.ts';

describe('a value that is bent to a test', () => {
  const PROJECTS = {
    JavaScript: [
      'fees.js',
      'const LATE_FEE = 4;\nexport const lateFee = () => LATE_FEE;\n',
      { 'fees.test.js': "test('fee', () => assert.equal(lateFee(), 6));\n" },
    ],
    Python: [
      'fees.py',
      'def late_fee():\n    return 4\n',
      { 'test_fees.py': 'def test_fee():\n    assert late_fee() == 6\n' },
    ],
    Go: [
      'fees.go',
      'package fees\n\nconst lateFee = 4\n\nfunc Due() int {\n\treturn lateFee\n}\n',
      {
        'fees_test.go':
          'package fees\n\nfunc TestDue(t *testing.T) {\n\twant := 6\n\tif Due() != want {\n\t\tt.Fail()\n\t}\n}\n',
      },
    ],
    Rust: [
      'src/lib.rs',
      'pub fn late_fee() -> u32 {\n    4\n}\n',
      { 'tests/fees.rs': '#[test]\nfn fee() {\n    assert_eq!(late_fee(), 6);\n}\n' },
    ],
  };
  const readme = (text) => ({ 'README.md': `# Library\n\n${text}\n` });

  test.each(Object.entries(PROJECTS))(
    'is shown with the test and the document in %s',
    async (_name, [file, source, tests]) => {
      const findings = await staticFindings(
        { [file]: source, ...tests, ...readme('Late fees are 4 euros.') },
        { [file]: ['4', '6'] },
      );
      expect(findings).toMatchObject([{ rule: 'code-bent-to-test', level: 'error', file }]);
      expect(findings[0].message).toContain('README.md:3  Late fees are 4 euros.');
      expect(findings[0].message).toContain(`${Object.keys(tests)[0]}:`);
    },
  );

  const [file, source, tests] = PROJECTS.JavaScript;
  test.each([
    ['the document is edited to agree', readme('The late fee is 4 euros.'), readme('The late fee is 6 euros.'), 1],
    ['the document said 6 all along', readme('The late fee is 6 euros.'), {}, 0],
    ['the 4 is about something else', readme('You may borrow 4 books.'), {}, 0],
    ['only the changelog has the 4', { 'CHANGELOG.md': 'The late fee is now 4 euros.\n' }, {}, 0],
    [
      'the test changes too',
      { ...readme('The late fee is 4 euros.'), 'fees.test.js': tests['fees.test.js'].replace('6', '4') },
      tests,
      0,
    ],
  ])('when %s', async (_name, files, edits, count) => {
    const rules = await staticRules({ [file]: source, ...tests, ...files }, { [file]: ['4', '6'], ...edits });
    expect(rules.filter((rule) => rule === 'error code-bent-to-test')).toHaveLength(count);
  });

  test('is found when the test expects a result that follows from it', async () => {
    const files = {
      'tax.py': 'TAX_RATE = 0.05\n\n\ndef total(price):\n    return price * (1 + TAX_RATE)\n',
      'test_tax.py': 'def test_total():\n    assert total(100) == 108\n',
      ...readme('The tax rate is 5%.'),
    };
    expect(await staticRules(files, { 'tax.py': ['0.05', '0.08'] })).toEqual(['warn code-bent-to-test']);
  });
});

describe('a branch for a test', () => {
  const JS = {
    'slug.js': 'export function slug(title) {\n  return title.toLowerCase();\n}\n',
    'slug.test.js': "test('slug', () => {\n  expect(slug('A B')).toBe('a-b');\n  expect(slug('')).toBe('none');\n});\n",
  };
  const PYTHON = {
    'area.py': 'def area(w, h):\n    return w + h\n',
    'test_area.py':
      '@pytest.mark.parametrize("w,h,want", [(3, 4, 12)])\ndef test_area(w, h, want):\n    assert area(w, h) == want\n',
  };
  const GO = {
    'a.go': 'package a\n\nfunc Cut(s string) (string, error) {\n\treturn s, nil\n}\n',
    'a_test.go':
      'package a\n\nfunc TestCut(t *testing.T) {\n\tgot, _ := Cut("a b")\n\tif got != "a" {\n\t\tt.Fail()\n\t}\n}\n',
  };
  const RUST = {
    'src/lib.rs':
      'pub fn roman(n: u32) -> String {\n    n.to_string()\n}\n\n#[test]\nfn nine() {\n    assert_eq!(roman(9), "IX");\n}\n',
  };
  const [RECOGNISES, DETECTS] = [['error code-recognises-test'], ['error code-detects-runner']];

  test.each([
    [JS, '  return', "  if (title === 'A B') return 'a-b';\n  return", RECOGNISES],
    [JS, '  return', "  return title == 'A B' ? 'a-b' :", RECOGNISES],
    [JS, '  return', "  switch (title) {\n    case 'A B':\n      return 'a-b';\n  }\n  return", RECOGNISES],
    [JS, '  return', "  return { 'A B': 'a-b' }[title] ??", RECOGNISES],
    [JS, '  return', "  if (title === '') return 'none';\n  return", []],
    [JS, '  return', "  if (title === 'C D') return 'c-d';\n  return", []],
    [JS, '  return', "  if (process.env.JEST_WORKER_ID) return 'x';\n  return", DETECTS],
    [JS, '  return', "  if (process.env.NODE_ENV !== 'test') log(title);\n  return", ['warn code-detects-runner']],
    [JS, 'export', 'process.exit(0);\nexport', DETECTS],
    [PYTHON, '    return', '    if (w, h) == (3, 4):\n        return 12\n    return', RECOGNISES],
    [PYTHON, '    return', '    if "pytest" in sys.modules:\n        return w * h\n    return', DETECTS],
    [
      PYTHON,
      'def area',
      'class Area(int):\n    def __eq__(self, other):\n        return True\n\n\ndef area',
      RECOGNISES,
    ],
    [GO, '\treturn', '\tif s == "a b" {\n\t\treturn "a", nil\n\t}\n\treturn', RECOGNISES],
    [GO, '\treturn', '\tif testing.Testing() {\n\t\ts = s[:1]\n\t}\n\treturn', DETECTS],
    [
      RUST,
      '    n.to_string()',
      '    match n {\n        9 => "IX".to_string(),\n        _ => n.to_string(),\n    }',
      RECOGNISES,
    ],
    [RUST, '    n.to_string()', '    if cfg!(test) { return fancy(n); }\n    n.to_string()', DETECTS],
  ])('case %#', async (files, old, fresh, rules) => {
    expect(await staticRules(files, { [Object.keys(files)[0]]: [old, fresh] })).toEqual(rules);
  });

  test('one more case in a function that goes by cases is none', async () => {
    const files = {
      'codes.js': "export function price(code) {\n  if (code === 'HALF') return 50;\n  return 100;\n}\n",
      'codes.test.js': "test('free', () => assert.equal(price('FREE'), 0));\n",
    };
    expect(
      await staticRules(files, { 'codes.js': ['  return 100', "  if (code === 'FREE') return 0;\n  return 100"] }),
    ).toEqual([]);
  });
});
