import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { VerigraphError } from '../../core/error.ts';
import { CaseIds } from './case-ids.ts';
import { emptySpecs } from './model.ts';
import { readSpecBlocks } from './spec-blocks.ts';
import { readTestCases } from './test-cases.ts';

function parse(text, pattern) {
  const specs = emptySpecs();
  readTestCases(
    readSpecBlocks(text, 'a.md'),
    { name: 'a', format: 'test-cases', file: 'a.md' },
    new CaseIds(pattern),
    specs,
  );
  return specs;
}
const defined = (text, pattern) => parse(text, pattern).cases.map(({ id }) => id);
const traced = (text) => parse(text).criteria.map(({ id, links }) => [id, ...links].join(' '));
const TRACE = '## 验收条件追溯\n\n| AC ID | 验收条件 | 覆盖用例 |\n|--|--|--|\n';

describe('cases', () => {
  test.for([
    '| UT-S01-01 | x |',
    '|UT-S01-01|x',
    '# Cases\n\n      | UT-S01-01 | x |',
    '```md\n1.  Run:\n    ```sh\n    ```\n```\n\n| UT-S01-01 | x |\n\n```\ny\n```',
    '   | **`UT-S01-01`** | x |',
    '| _UT-S01-01_ | x |',
    '| [UT-S01-01](#first) | x |',
    '| <a id="first"></a>UT-S01-01<br>(new) | x |',
    '| UT\\_S01\\_01 | x |',
    '| ＵＴ－Ｓ０１－０１ | x |',
    '| UT‑S01‑01 | x |',
    '> | UT-S01-01 | x |',
    'ID | What\n:-- | --:\nUT-S01-01 | x',
    '| UT-S01-01 | x |\n|--|--|',
    '| No. | Case ID |\n|--|--|\n| 1 | UT-S01-01 |',
    '| UT-S01-01 | x |\n| UT-S01-01 | changed |',
    '| UT-S01-01 | `<!--` opens a comment |\n\n-->',
    '<!-- a\nb -->| UT-S01-01 | x |',
    '| UT-S01-01 | x |\n```\nan unclosed fence that hides nothing',
    '# Coverage validation: test cases\n- UT-S01-01',
    '```inline```\n| UT-S01-01 | x |',
    '### UT-S01-01：登录',
    '### [UT-S01-01] signs in',
    '- 【UT-S01-01】登录',
    '| 🆕 UT-S01-01 | x |',
    '| ~~UT-S01-09~~ UT-S01-01 | x |',
    '### UT-S01-01 - 40',
    '## Branch coverage\n- [ ] UT-S01-01 takes both branches',
    '### 1.2 UT-S01-01 shows the acceptance criteria',
    '1. **UT-S01-01** - 3 retries',
    '- [ ] UT-S01-01 – 10 users',
    '## Coverage Validation\n- [x] done\n## UT-S01-01',
  ])('%j defines one', (text) => expect(defined(text)).toEqual(['UT-S01-01']));

  test.for([
    'UT-S01-01 opens a paragraph',
    '| x | UT-S01-01 |',
    '| UT-ID | What |\n|--|--|',
    '| ~~UT-S01-01~~ | retired |',
    '| SMOKE-S01-01 | x |',
    '- UT-S01-* stands for all',
    '- st-louis, UT-based',
    '~~~md\n```\n| UT-S01-01 | x |\n~~~',
    '- ```\n  | UT-S01-01 | x |\n  ```',
    '<!--\n\n| UT-S01-01 | x |\n-->',
    'text <!-- a\n• UT-S01-01\n-->',
    '| <!-- UT-S01-01 --> | x |',
    '---\ncases:\n- UT-S01-01\n---',
    '## 覆盖度校验\n- [x] UT-S01-01 is covered',
  ])('%j defines none', (text) => expect(defined(text)).toEqual([]));

  test('IDs in the wider form, ranges and several in a cell', () => {
    const cells = ['UT-S09-110a', 'ST-S24-EX-4e.2', 'UT-JSON-empty', 'UT-S01-08~10', 'ST-S01-01 / ST-S01-03'];
    expect(defined(cells.map((cell) => `| ${cell} | x |`).join('\n')).join(' ')).toBe(
      'UT-S09-110a ST-S24-EX-4e.2 UT-JSON-empty UT-S01-08 UT-S01-09 UT-S01-10 ST-S01-01 ST-S01-03',
    );
  });

  test('a range over the limit is refused by name', () => {
    expect(defined('| UT-S01-0001~1000 | x |')).toHaveLength(1000);
    expect(() => parse('| UT-S01-0001~1001 | x |')).toThrow('UT-S01-0001~1001 is over the limit');
  });

  test("a project's own pattern replaces the default", () => {
    const text = '| REQ_1 | x |\n- REQ_22: y\n\n| REQ_3x | z |\n| UT-S01-01 | z |';
    expect(defined(text, 'REQ_\\d+')).toEqual(['REQ_1', 'REQ_22']);
  });

  test('a case is manual everywhere once its ID is marked', () => {
    const { cases } = parse('| ST-S01-01 | x |\n| ST-S01-01 \\[Manual\\] | x |\n| ST-S01-02 | the [manual] page |');
    expect(cases.map(({ manual }) => manual)).toEqual([true, false]);
  });

  test.for(['| [manual] ST-S01-01 | x |', '- [ST-S01-01] [manual] x'])('%j is manual', (text) => {
    expect(parse(text).cases).toMatchObject([{ id: 'ST-S01-01', manual: true }]);
  });

  test.for(['```', '<!--'])('an unclosed %s is an error at its line', (opening) => {
    expect(() => parse(`# A\n\n${opening}\n| UT-S01-01 | x |`)).toThrow(
      expect.objectContaining({ place: expect.objectContaining({ file: 'a.md', line: 3 }) }),
    );
  });
});

describe('the checklist', () => {
  test.for([
    '## 三、覆盖度校验',
    '## 四、覆盖度校验清单',
    '### 5.3 覆盖度校验补充',
    '## 覆蓋度校驗',
    '##覆盖度校验',
    '##Coverage Validation',
    '## 3. Coverage',
    '## Test coverage review',
    '## Verification checklist',
    '## 三、覆盖度',
    '## 检查清单',
    '## 3. COVERAGE VALIDATION ##',
    '## **Coverage checklist**',
    '**Coverage Validation**',
    '3. Coverage Validation\n---',
  ])('opens at %j', (heading) => expect(parse(`${heading}\n\n- [ ] a`).checklist).toHaveLength(1));

  test.for([
    ['- **[ ] a**', '**a**', false],
    ['- **[x]** a', 'a', true],
    ['- \\[ \\] a', 'a', false],
    ['- [ ][a](page)', '[a](page)', false],
    ['- ☐ a', 'a', false],
    ['- ✅ a', 'a', true],
    ['| Item | Done |\n|-|-|\n| a | [ ] |\n| b [1] | ❌ |', 'a', false],
    ['| [x] a | b |', 'a b', true],
  ])('%j is an item', ([item, text, checked]) => {
    expect(parse(`## Coverage Validation\n${item}`).checklist).toMatchObject([{ text, checked }]);
  });

  test('holds its subsections, ends at the next section, and may come again', () => {
    const text = `- [ ] before\n## Coverage Validation\n+ [X] a\n### More\n    1. [ ] b\n- [] c\n- [-] d\n- [x](link)
## Release checklist\n- [ ] other\n## Coverage upload\n- [ ] other\n## 覆盖度校验\n* [✓] e`;
    expect(parse(text).checklist.map(({ text, checked }) => `${text} ${checked}`)).toEqual([
      'a true',
      'b false',
      'c false',
      'd false',
      'e true',
    ]);
  });
});

describe('criteria', () => {
  test.for([
    ['`UT-S01-01`、**UT-S01-02**', 'UT-S01-01 UT-S01-02'],
    ['UT-S01-01<br>UT-S01-02 (see EX-2.1)', 'UT-S01-01 UT-S01-02'],
    ...['~02', ' ～ UT-S01-02', '..02', '–02', ' to UT-S01-02', '至UT-S01-02', '/02', ', 02', ' - 02'].map((end) => [
      `UT-S01-01${end}`,
      'UT-S01-01 UT-S01-02',
    ]),
    ['~~UT-S01-09~~ UT-S01-01', 'UT-S01-01'],
    ['UT-S01-01, 12 retries', 'UT-S01-01'],
    ['UT-S01-09~01', 'UT-S01-09~01'],
    ['UT-S01-01~999999999', 'UT-S01-01~999999999'],
    ['UT-S01-01, TU-S01-02', 'UT-S01-01 TU-S01-02'],
  ])('%s links %s', ([cell, links]) => expect(traced(`${TRACE}| AC-1 | x | ${cell} |`)).toEqual([`AC-1 ${links}`]));

  test('columns are found by their names, and remarks link nothing', () => {
    const text = `## Traceability\n| # | AC | Criterion | Owner | Unit tests | Scenario tests | Notes |\n|-|-|-|-|-|-|-|
| 1 | S01-AC-01 | x | web | UT-S01-01 | ST-S01-01 | was UT-S01-09 |`;
    expect(traced(text)).toEqual(['S01-AC-01 UT-S01-01 ST-S01-01']);
  });

  test('a column that only sounds like links does not hide them', () => {
    const text =
      '## Traceability\n| AC | Criterion | Evidence | Test status |\n|-|-|-|-|\n| AC-1 | x | UT-S01-01 | done |';
    expect(traced(text)).toEqual(['AC-1 UT-S01-01']);
  });

  test('pipes in the text, group rows and continued rows', () => {
    const rows =
      '| **Sign-in** | | |\n| R1 | a `b|c` | UT-S01-01 |\n| | | UT-S01-02 |\n| R2 | a \\| b | |\n| ... | ... | ... |';
    expect(traced(TRACE + rows)).toEqual(['R1 UT-S01-01 UT-S01-02', 'R2']);
  });

  test('a list can trace them too, and its links define nothing', () => {
    const text = '## Acceptance Criteria Traceability\n- AC-1: signs in (UT-S01-01)\n- AC-2: signs out\n  - UT-S01-02';
    expect(traced(text)).toEqual(['AC-1 UT-S01-01', 'AC-2 UT-S01-02']);
    expect(defined(text)).toEqual([]);
  });

  test('a table that only states the criteria is left to the one that traces them', () => {
    const stated = '## Acceptance criteria\n| AC ID | Criterion |\n|-|-|\n| AC-1 | signs in |\n\n';
    expect(traced(`${stated}${TRACE}| AC-1 | signs in | UT-S01-01 |`)).toEqual(['AC-1 UT-S01-01']);
  });

  test.for([
    ['## Acceptance criteria\n| AC ID | Criterion | Tests |\n|-|-|-|\n| AC-1 | x | TBD |', ['AC-1']],
    ['## Traceability\n| # | Criterion | Covered By |\n|-|-|-|\n| 1 | x | |', ['1']],
    ['## Traceability\n| AC | Criterion | Tests | Notes |\n|-|-|-|-|\n| AC-1 | x | | unlike UT-S01-01 |', ['AC-1']],
    ['## Traceability\n| Priority | Tests |\n|-|-|\n| P0 | 12 |', []],
    [`${TRACE}| AC-1 | x | ~~UT-S01-01~~ |\n| ~~AC-2~~ | dropped | |`, ['AC-1']],
  ])('%j leaves %j with no link', ([text, unlinked]) => expect(traced(text)).toEqual(unlinked));

  test('totals are no criteria', () => {
    const totals = '| 合计 | 1 | 1 |\n\n| 类型 | 用例数 |\n|-|-|\n| P0 | 12 |';
    expect(traced(`${TRACE}| AC-1 | x | UT-S01-01 |\n${totals}`)).toEqual(['AC-1 UT-S01-01']);
  });

  test('cases under a title that mentions criteria stay cases', () => {
    const text = '# 验收条件追溯功能\n| ID | 描述 | 来源 |\n|-|-|-|\n| UT-S01-01 | x | S01-AC-01 |';
    expect([defined(text), traced(text)]).toEqual([['UT-S01-01'], []]);
  });
});

test('any text is parsed or refused, and a case before it is never lost', () => {
  const pieces = [
    '|',
    '\n',
    ' ',
    '-',
    '#',
    '```',
    '<!--',
    '-->',
    '[x]',
    'UT-S01-02',
    '~',
    '9',
    '*',
    TRACE,
    'AC-1',
    '\\',
  ];
  const soup = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'grapheme', maxLength: 3 })), {
    size: 'large',
  });
  const keepsTheCase = (parts) => {
    try {
      expect(defined(`| UT-S01-01 | x |\n\n${parts.join('')}`)).toContain('UT-S01-01');
    } catch (error) {
      expect(error).toBeInstanceOf(VerigraphError);
    }
  };
  fc.assert(fc.property(soup, keepsTheCase), { seed: 35, numRuns: 1000 });
});
