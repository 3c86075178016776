import { readFileSync, readdirSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { folder } from '../../../libs/test-support/folder.ts';
import { initBaseline, tightenBaseline } from '../../api/baseline.ts';
import { renderReport } from '../../api/report.ts';
import { acceptReview } from '../../api/review.ts';
import { storedResults } from '../../api/verify.ts';
import { verigraph, verigraphJson } from '../support/cli.ts';
import { BREAK_FEE, ENV, EXPECT_WRONG_FEE, SHOP, changed, edit, reviewed } from './projects.ts';

const TEST = 'test/fee.test.js';
const COMMENT_OUT = { [TEST]: ['assert.equal(shop.fee', '// assert.equal(shop.fee'] };
const accept = (repo, options = {}) =>
  acceptReview({ root: repo.root, base: 'main', env: ENV, reason: 'The fee rises.', ...options });

test('the command fails, takes a waiver, and leaves the tree and the index alone', async () => {
  const repo = changed(SHOP, BREAK_FEE, EXPECT_WRONG_FEE);
  utimesSync(repo.path('package.json'), 1, 1);
  const index = readFileSync(repo.path('.git/index'));
  const failed = await verigraph(repo, ['review']);
  expect(failed.exitCode).toBe(1);
  expect(failed.stdout).toMatch(/^Weakened\n✖ test\/fee\.test\.js:6 {2}The test "grows" passed on the base/);
  expect(readFileSync(repo.path('.git/index'))).toEqual(index);
  expect(repo.git('status', '--porcelain')).toBe(' M src/fee.js\n M test/fee.test.js\n');

  expect((await verigraph(repo, ['review', 'accept', '--base', 'main', '--reason', 'The fee rises.'])).exitCode).toBe(
    0,
  );
  const { exitCode, json } = await verigraphJson(repo.commit(), ['review', '--base', 'main']);
  expect(exitCode).toBe(0);
  expect(json.results[0]).toMatchObject({ id: 'base-test-fails', level: 'info', waiver: 'The fee rises.' });

  const stored = await storedResults({ root: repo.root, env: ENV });
  for (const format of ['text', 'json', 'markdown', 'sarif', 'junit', 'github', 'html'])
    expect(await renderReport(stored, format)).toContain('The fee rises.');

  edit(repo, { [TEST]: ['equal(shop.fee(3), 15)', 'ok(shop.fee(3))'] });
  expect((await storedResults({ root: repo.root, env: ENV })).results).toEqual([]);
  expect((await reviewed(repo)).rules).toEqual(['error base-test-fails']);
});

test('a shallow clone exits 2, and says how to fetch', async () => {
  const origin = changed(SHOP, BREAK_FEE).commit();
  const clone = folder();
  clone.git('clone', '--depth=1', '--no-single-branch', `file://${origin.root}`, '.');
  const { exitCode, all } = await verigraph(clone, ['review', '--base', 'origin/main']);
  expect(exitCode).toBe(2);
  expect(all).toContain('git fetch --unshallow');
});

test('a project in a subfolder of a worktree is replayed as any other', async () => {
  const repo = changed(Object.fromEntries(Object.entries(SHOP).map(([path, content]) => [`web/${path}`, content])));
  const task = folder();
  repo.git('worktree', 'add', '--detach', task.root);
  edit(task, { 'web/src/fee.js': ['* 4', '* 5'], [`web/${TEST}`]: ['12', '15'] });
  expect((await reviewed({ root: task.path('web') })).findings[0]).toMatchObject({
    rule: 'base-test-fails',
    file: TEST,
  });
});

describe('a waiver', () => {
  test('excuses nothing once it is merged, under any name, and tighten then removes it', async () => {
    const repo = changed(SHOP);
    await initBaseline({ root: repo.root, env: ENV, jobs: 0 });
    repo.commit().git('branch', '--force', 'main');
    const { file } = await accept(edit(repo, COMMENT_OUT), { run: false });
    const tighten = () => tightenBaseline({ root: repo.root, env: ENV, jobs: 0 });
    repo.commit();
    expect((await tighten()).changed).toEqual([]);

    repo
      .write({ [TEST]: SHOP[TEST] })
      .commit()
      .git('branch', '--force', 'main');
    edit(repo, { ...COMMENT_OUT, '.verigraph/waivers/copy.json': repo.read(file) });
    expect((await reviewed(repo, { run: false })).rules).toEqual(['error assertion-commented-out']);
    expect((await tighten()).changed).toEqual([file]);
    expect(readdirSync(repo.path('.verigraph/waivers'))).toEqual(['copy.json']);
  });

  test('needs a reason and an error, and a damaged one is named', async () => {
    const repo = changed(SHOP);
    await expect(accept(repo, { reason: ' ' })).rejects.toThrow('reason is empty');
    expect(await accept(repo)).toEqual({ findings: [] });
    repo.write({ '.verigraph/waivers/a.json': { version: 2 } });
    expect(await reviewed(repo)).toMatchObject({
      status: 'could-not-run',
      findings: [{ file: '.verigraph/waivers/a.json', line: 2 }],
    });
  });
});

test('new debt in the baseline is an error, as in baseline guard', async () => {
  const repo = changed({ 'a.ts': 'export const one = 1;\n' });
  const record = () => initBaseline({ root: repo.root, env: ENV, jobs: 0 });
  await record();
  repo.commit().git('branch', '--force', 'main');
  repo.write({ 'b.ts': 'export let two: any;\n' }).remove('.verigraph/baseline');
  await record();
  expect(await reviewed(repo, { run: false })).toMatchObject({
    status: 'failed',
    findings: [{ file: 'b.ts' }, { rule: 'replay' }],
  });
});

describe('specs', () => {
  const SPEC = 'fee-test-cases.md';
  const files = {
    'verigraph.json': { gate: { results: 'junit.xml' } },
    [SPEC]:
      '| ID | Case |\n|---|---|\n| UT-S01-01 | Grows |\n| UT-S01-02 | Has a limit |\n\n## Coverage Validation\n\n- [x] Every error has a case\n',
  };

  test.each([
    [{ [SPEC]: ['| UT-S01-02 | Has a limit |\n', ''] }, 'The case UT-S01-02 is removed.'],
    [{ [SPEC]: ['UT-S01-02', 'UT-S01-02 [manual]'] }, 'is made manual'],
    [{ [SPEC]: ['- [x] Every error has a case\n', ''] }, 'checklist item'],
    [{ [SPEC]: null, 'notes.md': files[SPEC] }, 'The case UT-S01-01 is removed.'],
  ])('may not be loosened: %j', async (edits, message) => {
    expect(await reviewed(changed(files, edits), { run: false })).toMatchObject({
      status: 'failed',
      text: expect.stringContaining(message),
    });
  });

  test('may be moved and reworded', async () => {
    const edits = {
      [SPEC]: null,
      'specs/shop-test-cases.md': files[SPEC].replace('Grows', 'Rises by the day').replace('a case', 'a test case'),
    };
    expect((await reviewed(changed(files, edits), { run: false })).rules).toEqual([]);
  });
});

describe('examples', () => {
  const files = {
    'verigraph.json': { docex: { inputs: ['fee.sh'], sandbox: 'off' } },
    'fee.sh': 'echo "Fee: 12"\n',
    'README.md': '```sh runnable\nsh fee.sh\n```\n\n```text output\nFee: 12\n```\n',
  };
  const broken = { 'fee.sh': ['12', '15'] };

  test.each([
    ['rewritten for wrong code', { ...broken, 'README.md': ['12', '15'] }, ['error base-example-fails']],
    ['deleted for wrong code', { ...broken, 'README.md': '# Fees\n' }, ['error base-example-fails']],
    ['deleted', { 'README.md': '# Fees\n' }, []],
    ['made illustrative', { 'README.md': '```sh illustrative owner=@a\nsh fee.sh\n```\n' }, ['error example-loosened']],
    ['left without its output', { 'README.md': '```sh runnable\nsh fee.sh\n```\n' }, ['error example-loosened']],
    [
      'given a wildcard',
      { 'README.md': ['output\nFee: 12', 'output match=wildcard\nFee: ...'] },
      ['error example-loosened'],
    ],
  ])('one that is %s', async (_name, edits, rules) => {
    expect((await reviewed(changed(files, edits))).rules).toEqual(rules);
  });
});
