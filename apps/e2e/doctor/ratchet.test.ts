import { renameSync, symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { doctor, guardBaseline, initBaseline, recordDoctorTotals, verdictOf, verify } from '../../api/index.ts';
import { verigraph, verigraphJson } from '../support/cli.ts';
import { folder, repository } from '../../../libs/test-support/folder.ts';
import { rowOf } from './examine.ts';

const TOTALS = '.verify-baseline.json';
const CART = 'export function total(items: any, rate: any) {}\n';
const DEBT = { 'src/cart.ts': CART, 'tests/cart.test.ts': "it.skip('totals', f);\n" };

describe('the baseline', () => {
  const adopted = async (files = DEBT) => {
    const project = repository(files);
    await initBaseline({ root: project.root, jobs: 0 });
    return project;
  };
  /** `verify` and `doctor` must agree. */
  const passes = async ({ root }) => {
    const passed = verdictOf(await verify({ root, jobs: 0 })) === 'passed';
    expect((await doctor({ root })).summary.error === 0).toBe(passed);
    return passed;
  };

  it.each([
    ['shifted lines', { 'src/cart.ts': `// The cart.\n\n${CART}` }, true],
    ['a fix', { 'src/cart.ts': CART.replace('any', 'number[]') }, true],
    [
      'a skip that is properly quarantined',
      { 'a.test.ts': "// FLAKY: #1 @a due 2099-01-01\nit.skip('a', f);", 'FLAKY.md': '#1' },
      true,
    ],
    [
      'one any removed and another added',
      { 'src/cart.ts': 'export function total(items: Item[], rate: any, tax: any) {}' },
      false,
    ],
    ['a copied file', { 'src/copy.ts': CART }, false],
    ['a new skip', { 'a.test.ts': "it.skip('other', f);" }, false],
    [
      'a known skip whose note has expired',
      { 'tests/cart.test.ts': "// FLAKY: #1 @a due 2001-01-01\nit.skip('totals', f);" },
      false,
    ],
    ['a file that can no longer be read', { 'src/cart.ts': Buffer.from(CART, 'utf16le') }, false],
    ['a Latin-1 comment', { 'src/cart.ts': Buffer.from(`// \xe9\n${CART}`, 'latin1') }, true],
    ['a focus in a Latin-1 file', { 'a.test.js': Buffer.from("// \xe9\nit.only('a', f);", 'latin1') }, false],
    ['a hatch in a feature called vendor', { 'src/features/vendor/a.ts': 'let a: any;' }, false],
    ['a focus in a generated folder', { 'src/generated/a.test.ts': "it.only('a', f);" }, false],
    ['a new fixed wait', { 'a.test.ts': "it('a', async () => { await sleep(500); });" }, false],
    ['a new use of the clock', { 'a.test.ts': "it('a', () => Date.now());" }, true],
  ])('after %s', async (_, edit, expected) => {
    expect(await passes((await adopted()).write(edit))).toBe(expected);
  });

  it('follows a renamed file, and reports what is known', async () => {
    const project = await adopted();
    renameSync(project.path('src/cart.ts'), project.path('src/basket.ts'));
    expect(await passes(project)).toBe(true);
    const { ratchet, results } = await doctor({ root: project.root, strict: true });
    expect(ratchet).toEqual({ new: 0, known: 4, fixed: 0 });
    expect(results.find(({ id }) => id === 'escape-ratchet').level).toBe('ok');
  });

  it('adopts a repository that is over its totals, and still stops growth', async () => {
    const project = await adopted({ ...DEBT, [TOTALS]: { any_type: 1 } });
    expect(await passes(project)).toBe(true);
    expect(await passes(project.write({ 'src/b.ts': 'let b: any;' }))).toBe(false);
  });

  it('lets guard show an exemption that is new', async () => {
    const old = { rule: 'ts-ignore', reason: 'Old.' };
    const project = await adopted({ ...DEBT, 'verigraph.json': { doctor: { exempt: [old] } } });
    project
      .commit()
      .write({ 'verigraph.json': { doctor: { exempt: [old, { rule: 'any-type', reason: 'In a hurry.' }] } } });
    const { findings } = await guardBaseline({ root: project.root, base: 'main' });
    expect(findings).toMatchObject([{ level: 'warn', message: expect.stringContaining('In a hurry.') }]);
  });

  it('lets a new package extend a loose base, and no package turn a check off', async () => {
    const packageOf = (name, compilerOptions) => ({
      [`${name}/tsconfig.json`]: { extends: '../tsconfig.base.json', compilerOptions },
      [`${name}/index.ts`]: '',
    });
    const project = await adopted({ 'tsconfig.base.json': { compilerOptions: { strict: true } }, ...packageOf('a') });
    expect(await passes(project.write(packageOf('b')))).toBe(true);
    expect(await passes(project.write(packageOf('a', { strict: false })))).toBe(false);
  });

  it('counts a linked file once', async () => {
    const project = await adopted();
    symlinkSync('cart.ts', project.path('src/shared.ts'));
    expect(await passes(project)).toBe(true);
  });

  it('still sees new debt in a file that is known not to parse', async () => {
    const project = await adopted({
      ...DEBT,
      'src/a.ts': 'let = = a: any',
      'a.test.ts': "let = = ;\nit.skip('a', f);",
    });
    expect(await passes(project)).toBe(true);
    expect(await passes(project.write({ 'src/a.ts': 'let = = a: any\nlet b: any' }))).toBe(false);
    project.write({ 'src/a.ts': '', 'a.test.ts': "let = = ;\nit.skip('a', f);\nit.only('b', f);" });
    expect(await passes(project)).toBe(false);
  });

  it('follows a renamed file that cannot be parsed, and does not let it pay for another', async () => {
    const project = await adopted({ ...DEBT, 'src/draft.ts': 'let = = draft: any' });
    renameSync(project.path('src/draft.ts'), project.path('src/sketch.ts'));
    expect(await passes(project)).toBe(true);
    expect(await passes(project.write({ 'src/sketch.ts': '', 'src/b.ts': 'other = = b: any' }))).toBe(false);
  });

  it('never adopts a focus', async () => {
    expect(await passes(await adopted({ ...DEBT, 'a.test.ts': "it.only('a', f);" }))).toBe(false);
  });
});

describe('guard, for a file that leaves the checks', () => {
  const MORE = `${CART}let more: any;`;
  const MARK = { '.gitattributes': 'src/** linguist-vendored' };
  const EXEMPT = { 'verigraph.json': { doctor: { exempt: [{ rule: 'any-type', reason: 'Generated.' }] } } };

  it.each([
    ['a header and a hatch', { 'src/cart.ts': `// @generated\n${MORE}` }, 'hidden-debt'],
    ['a mark and a hatch', { ...MARK, 'src/cart.ts': MORE }, 'hidden-debt'],
    ['a generated name and a hatch', { 'src/cart.gen.ts': MORE }, 'hidden-debt'],
    ['a move to vendor and a hatch', { 'vendor/cart.ts': MORE }, 'hidden-debt'],
    ['a move to the tests and a hatch', { 'tests/cart.ts': MORE }, 'hidden-debt'],
    [
      'a header and a skip',
      { 'tests/cart.test.ts': "// @generated\nit.skip('a', f); it.skip('b', f);" },
      'hidden-debt',
    ],
    ['a mark alone', MARK, 'left-out'],
    ['a new generated file', { 'src/api.ts': '// @generated\nlet a: any;' }, 'left-out'],
    ['an exempt hatch', { ...MARK, ...EXEMPT, 'src/cart.ts': MORE }, 'new-exemption left-out'],
    ['a new test and a new fixture', { 'tests/b.test.ts': '', 'tests/fixtures/b.ts': MORE }, ''],
  ])('after %s', async (name, edit, rules) => {
    const project = repository(DEBT).write(edit);
    if (/move|name/.test(name)) project.remove('src/cart.ts');
    const { findings } = await guardBaseline({ root: project.root, base: 'main' });
    expect(findings.map(({ rule }) => rule).join(' ')).toBe(rules);
  });
});

describe('the totals file', () => {
  const WIDE = { 'src/a.ts': 'let a: any, b: Array<any>;', 'src/A.vue': '<script lang="ts">let c: any;</script>' };
  const THEIRS = { _note: 'theirs', _updated: '2020-01-01', any_type: 1, team: 'web' };
  const written = (project) => JSON.parse(project.read(TOTALS));

  it('is written in the old shape, and left alone while no count changes', async () => {
    const project = folder(DEBT);
    const { json, exitCode } = await verigraphJson(project, ['doctor', '--baseline', '--strict']);
    expect(exitCode).toBe(0);
    expect(json.results[2]).toEqual({ id: 'any_type', level: 'info', message: 'any_type is 2', stage: 3, current: 2 });
    expect(json.results.at(-1)).toMatchObject({
      id: 'baseline-write',
      level: 'ok',
      stage: 3,
      file: project.path(TOTALS),
    });
    expect(Object.keys(written(project)).join(' ')).toBe(
      '_note _updated eslint_disable ts_ignore any_type test_skip test_only _verigraph',
    );

    project.write({ [TOTALS]: { ...written(project), _updated: '2020-01-01' } });
    await recordDoctorTotals({ root: project.root });
    expect(written(project)._updated).toBe('2020-01-01');
  });

  it.each([
    ['a count rose', { ...DEBT, [TOTALS]: '{ "any_type": 1 }' }, 'any_type is 2, and was 1'],
    ['a test is focused', { 'a.test.ts': "it.only('a', f);", [TOTALS]: '{ "test_only": 5 }' }, 'must be 0'],
    ['the file is damaged', { [TOTALS]: '{\n<<<<<<< HEAD\n"any_type": 1\n' }, 'merge conflict markers'],
  ])('is not written when %s', async (_, files, reason) => {
    const project = folder(files);
    expect(await verigraph(project, ['doctor', '--baseline'])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining(reason),
    });
    expect(project.read(TOTALS)).toBe(files[TOTALS]);
  });

  it.each([['{\n=======\n}'], ['{\n"any_type": }'], ['[]'], [''], ['{ "_verigraph": 2 }']])(
    'fails as %j',
    async (text) => {
      const project = folder({ ...DEBT, [TOTALS]: text });
      expect(await rowOf('escape-ratchet', project)).toMatchObject({ level: 'error', file: TOTALS });
      expect(verdictOf(await verify({ root: project.root, jobs: 0 }))).toBe('could-not-run');
    },
  );

  it('binds as a Windows editor saves it', async () => {
    expect((await rowOf('escape-ratchet', { ...DEBT, [TOTALS]: '\uFEFF{\r\n"any_type": 1\r\n}\r\n' })).level).toBe(
      'error',
    );
  });

  it("is compared on verify-doctor's forms until we write it", async () => {
    const project = folder({ ...WIDE, [TOTALS]: THEIRS });
    expect((await rowOf('escape-ratchet', project)).level).toBe('ok');
    await recordDoctorTotals({ root: project.root });
    expect(written(project)).toMatchObject({ any_type: 3, team: 'web', _verigraph: 1 });
    project.write({ 'src/b.ts': 'let d: Set<any>;' });
    expect((await rowOf('escape-ratchet', project)).level).toBe('error');
  });

  describe('under guard', () => {
    const OURS = { any_type: 3, _verigraph: 1 };

    it.each([
      ['lowered', OURS, { ...OURS, any_type: 2 }, undefined],
      ['adopted', undefined, OURS, undefined],
      ['moved to our counts', THEIRS, OURS, undefined],
      ['raised', OURS, { ...OURS, any_type: 4 }, 'any_type rose from 3 to 4'],
      ['raised while moving to our counts', THEIRS, { ...OURS, any_type: 4 }, 'any_type rose from 1 to 4'],
      ['without a limit', OURS, { ...OURS, any_type: '3' }, 'limit on any_type was removed'],
      ['without our mark', OURS, { any_type: 3 }, 'mark was removed'],
      ['removed', OURS, undefined, 'file was removed'],
    ])('%s', async (_, before, after, message) => {
      const project = repository({ ...WIDE, ...(before && { [TOTALS]: before }) });
      if (after) project.write({ [TOTALS]: after });
      else project.remove(TOTALS);
      const { findings } = await guardBaseline({ root: project.root, base: 'main' });
      expect(findings).toMatchObject(message ? [{ level: 'error', message: expect.stringContaining(message) }] : []);
    });
  });
});
