import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { VerigraphError } from '../../core/error.ts';
import { folder } from '../../test-support/folder.ts';
import { FolderWorkspace } from '../files/folder-workspace.ts';
import { uniqueName } from './model.ts';
import { readSpecs } from './read-specs.ts';
import { noticeSpecs, specFiles } from './spec-files.ts';

function read(files, path = '.', idPattern = undefined) {
  const workspace = new FolderWorkspace(folder(files).root);
  return readSpecs(workspace, specFiles(workspace, path), idPattern);
}
const namesIn = (specs) => specs.cases.map((it) => uniqueName(specs, it) + (it.manual ? ' manual' : ''));
const tasksIn = ({ checklist }) => checklist.map(({ text, checked }) => `${text} ${checked}`);

describe('spec-kit', () => {
  const SPEC = 'specs/001-cart/spec.md';

  test.for([
    ['- **FR-001**: a\n- **FR-001a:** b\n  - **FR-001.1** c', 'FR-001,FR-001a,FR-001.1'],
    [
      '- FR-001: a\n- [ ] **NFR-002** (speed): b\n\n### FR-003 - c\n\n**FR-AUTH-004**: d',
      'FR-001,NFR-002,FR-003,FR-AUTH-004',
    ],
    ['### FR-1: a\n- **FR-1.1**: b\n#### FR-1.2: c\n- **FR-1.2.1**: d', 'FR-1.1,FR-1.2.1'],
    ['\u001B[32m- **FR-001**: a\u001B[0m', 'FR-001'],
    ['| ID | Text |\n|-|-|\n| FR-001 | a |', 'FR-001'],
    ['- **FR-001**: a\n- **FR-002**: [manual] b\n- **SC-001**: c', 'FR-001,FR-002 manual,SC-001 manual'],
    ['- **FR-001**: a\n- ~~**FR-002**: dropped~~\n- FR-003 is elsewhere\n<!--\n- **FR-004**: b\n-->', 'FR-001'],
    ['## Security Requirements\n- **SEC-001**: a\n## Assumptions\n- **AS-001**: b', 'SEC-001'],
  ])('%j defines %s', async ([text, ids]) => expect(namesIn(await read({ [SPEC]: text })).join()).toBe(ids));

  test.for(['specs', 'specs/*/spec.md'])(
    'in %s, IDs restart in each feature, and tasks are the checklist',
    async (path) => {
      const files = {
        [SPEC]: '- **FR-001**: a\n- **FR-002**: b',
        'specs/001-cart/plan.md': '- **FR-001**: quoted\n- [ ] no task',
        'specs/001-cart/tasks.md': '- [x] T001 a\n- [ ] T002 b',
        'specs/001-cart/checklists/requirements.md': '- [X] CHK001 c',
        'specs/002-refund/spec.md': '- **FR-001**: a',
      };
      for (const specs of [await read(files, path), await read(files, path, 'FR-\\d+')]) {
        expect(namesIn(specs)).toEqual(['001-cart/FR-001', 'FR-002', '002-refund/FR-001']);
        expect(tasksIn(specs)).toEqual(['T001 a true', 'T002 b false', 'CHK001 c true']);
      }
    },
  );

  test('test cases in a spec are kept, and a spec with no case is named', async () => {
    const specs = await read({ [SPEC]: '- **FR-001**: a\n\n| UT-S01-01 | b |', 'specs/002-b/spec.md': '# B' });
    expect([namesIn(specs), specs.warnings]).toMatchObject([
      ['FR-001', 'UT-S01-01'],
      [{ file: 'specs/002-b/spec.md' }],
    ]);
  });
});

describe('Kiro', () => {
  const SPEC = '.kiro/specs/cart/requirements.md';
  const ONE = '### Requirement 1: Totals\n**User Story:** x\n';

  test.for([
    [
      `${ONE}#### Acceptance Criteria\n1. a\n   1. part\n1. b\n### Requirement 3\n#### Acceptance Criteria\n1. c\n2. ~~d~~\n4. e`,
      '1.1,1.2,3.1,3.4',
    ],
    ['### 要件 1: 合計\n#### 受け入れ基準\n1. a\n### 需求2\n#### 验收标准\n1. b', '1.1,2.1'],
    ['### Wymaganie 1\n#### Kryteria\n1. a\n2. b', '1.1,1.2'],
    ['### 1. Totals\n**Acceptance Criteria:**\n1. a\n2. b', '1.1,1.2'],
    [`${ONE}#### Acceptance Criteria\n- a\n- b`, '1.1,1.2'],
    [`${ONE}#### Acceptance Criteria\n1.1 a\n\n1.2. b`, '1.1,1.2'],
    [`${ONE}#### Acceptance Criteria\n1. a\n##### Errors\n2. b\n#### Notes\n1. no\n## Phase 2\n1. no`, '1.1,1.2'],
    [`${ONE}#### Acceptance Criteria\n1. a\n### NFR 1\n#### Acceptance Criteria\n1. b`, '1.1,NFR 1.1'],
  ])('%j defines %s', async ([text, ids]) => expect(namesIn(await read({ [SPEC]: text })).join()).toBe(ids));

  test('the design adds properties, and optional tasks are left out', async () => {
    const files = {
      [SPEC]: `${ONE}1. a`,
      '.kiro/specs/cart/design.md': '### Property 1: a\n**Property 2: b**\n\nProperty 3: c\n\nProperty 4 was merged.',
      '.kiro/specs/cart/tasks.md': '- [x] 1. a\n  - [ ]* 1.1 optional\n  - [-] 1.2 b',
      '.kiro/specs/crash/bugfix.md': '1.1 WHEN it crashes\n\n2.1 WHEN it SHALL not',
    };
    const specs = await read(files, '.kiro/specs');
    expect(namesIn(specs)).toEqual(['1.1', '2.1', 'Property 1', 'Property 2', 'Property 3']);
    expect(tasksIn(specs)).toEqual(['1. a true', '1.2 b false']);
  });
});

test('OpenSpec: scenarios go by their requirement, a change adds only what is new, and the archive is left out', async () => {
  const totals = '### Requirement: Totals\n#### Scenario: Empty\n';
  const specs = await read(
    {
      'openspec/specs/cart/spec.md': `${totals}#### 场景：满\n### Requirement: Tax\n#### Scenario: Empty\n### Requirement: Bare`,
      'openspec/changes/x/specs/cart/spec.md': `## MODIFIED Requirements\n${totals}#### Scenario: New\n## REMOVED Requirements\n#### Scenario: Old`,
      'openspec/changes/x/tasks.md': '- [ ] 1.1 a',
      'openspec/changes/archive/y/specs/cart/spec.md': '#### Scenario: Archived',
    },
    'openspec',
  );
  expect(namesIn(specs)).toEqual(['cart/Totals/Empty', 'New', '满', 'cart/Tax/Empty']);
  expect([tasksIn(specs), specs.warnings.length]).toEqual([['1.1 a false'], 1]);
});

describe('Gherkin', () => {
  test('scenarios and outlines are cases, in rules and in any language', async () => {
    const specs = await read({
      'a.feature':
        'Feature: A\nBackground:\nGiven x\n@manual\nScenario: One\nRule: R\nScenario Outline: <n> items\nGiven x\nExamples:\n|n|\n|1|\n|2|',
      'b.feature': '# language: de\nFunktionalität: B\nSzenario: Zwei',
    });
    expect(namesIn(specs)).toEqual(['One manual', '<n> items', 'Zwei']);
    expect(specs.cases[1]).toMatchObject({ group: 'R', examples: ['1 items', '2 items'], line: 7 });
  });

  test('a mistake is named with its line', async () => {
    const files = { 'a.feature': 'Feature: A\nScenario: One\nGiven x\nWat y' };
    await expect(read(files)).rejects.toMatchObject({ place: { file: 'a.feature', line: 4 } });
  });
});

test('one ID in two lists of test cases is two cases, unless both say the same', async () => {
  const files = { 'a-test-cases.md': '| UT-1-1 | x |\n| UT-1-2 | y |', 'b-test-cases.md': '- UT-1-1: x\n- UT-1-2: z' };
  expect(namesIn(await read(files))).toEqual(['UT-1-1', 'a/UT-1-2', 'b/UT-1-2']);
});

test('the usual folders are noticed, but not among fixtures', () => {
  const files = [
    'specs/001-a/spec.md',
    'web/.kiro/specs/a/requirements.md',
    'openspec/specs/a/spec.md',
    'e2e/features/a/b.feature',
  ];
  const workspace = new FolderWorkspace(
    folder(Object.fromEntries([...files, 'fixtures/c.feature'].map((it) => [it, '']))).root,
  );
  expect(noticeSpecs(workspace).map(({ specs }) => specs)).toEqual([
    'specs',
    'web/.kiro/specs',
    'openspec/specs',
    'e2e/features/**/*.feature',
  ]);
});

test('any text under the name of a format is read or refused, and every case has a name of its own', async () => {
  const pieces = [
    '\n',
    '### Requirement 1',
    '### Requirement: A',
    '#### Scenario: B',
    '1. a',
    '- **FR-001**',
    '```',
    '|',
    ' ',
    '1.1 ',
  ];
  const names = ['specs/001-a/spec.md', '.kiro/specs/a/requirements.md', 'openspec/specs/a/spec.md'];
  const holds = async (parts) => {
    const workspace = { readText: () => parts.join('\n'), has: () => false, isFolder: () => false };
    const specs = await readSpecs(workspace, names).catch((error) => void expect(error).toBeInstanceOf(VerigraphError));
    if (specs) expect(new Set(namesIn(specs)).size).toBe(specs.cases.length);
  };
  await fc.assert(fc.asyncProperty(fc.array(fc.constantFrom(...pieces), { maxLength: 20 }), holds), {
    seed: 35,
    numRuns: 300,
  });
});

test('an empty spec beside others gets one warning, and an overview gets none', async () => {
  const { warnings } = await read({
    'cart-test-cases.md': '- UT-S01-01 adds\n',
    'pay-test-cases.md': '\n',
    'overview.md': '# The shop\n',
    'search.feature': '',
    'specs/001-login/spec.md': '',
  });
  const files = warnings.map(({ file }) => file).sort();
  expect(files).toEqual(['pay-test-cases.md', 'search.feature', 'specs/001-login/spec.md']);
});
