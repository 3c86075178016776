import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { verigraph, verigraphJson } from '../support/cli.ts';
import { RIGHT, WRONG, unlabelled } from '../support/documents.ts';
import { folder, repository } from '../../../libs/test-support/folder.ts';

const RULES = '.verigraph/baseline/rules.txt';
const exitOf = async (repo, ...args) => (await verigraph(repo, args)).exitCode;
const guard = (repo, ...flags) => verigraph(repo, ['baseline', 'guard', '--base', 'main', ...flags]);
const docexPage = (repo) => `.verigraph/baseline/docex/${readdirSync(repo.path('.verigraph/baseline/docex'))[0]}`;

/** A repository with debt, adopted on main, and now on a branch. */
async function adopted(files = {}) {
  const repo = repository({
    'package.json': { name: 'legacy' },
    'src/a.ts': 'export const first = (x: any) => x;\nexport const second = (y: any) => y;\n',
    'README.md': RIGHT + unlabelled('one', 'two', 'three'),
    ...files,
  });
  expect(await exitOf(repo, 'baseline', 'init')).toBe(0);
  repo.commit('adopt').git('switch', '--quiet', '--create', 'change');
  return repo;
}

describe('after baseline init', () => {
  const SOURCE = 'export const first = (x: any) => x;\n';

  test.each([
    ['nothing', () => undefined],
    ['shifted lines', (repo) => repo.write({ 'src/a.ts': `// New.\n\n${repo.read('src/a.ts')}` })],
    ['a renamed file', (repo) => repo.git('mv', 'src/a.ts', 'src/b.ts')],
    ['a fix', (repo) => repo.write({ 'src/a.ts': SOURCE })],
  ])('verify passes with %s', async (_name, change) => {
    const repo = await adopted();
    change(repo);
    const { exitCode, all } = await verigraph(repo, ['verify']);
    expect(exitCode, all).toBe(0);
    expect(all).toMatch(/Baseline: 0 new, \d+ known/);
  });

  test.each([
    ['one `any` swapped for another', { 'src/a.ts': `${SOURCE}export let other: any;\n` }, 'src/a.ts:2'],
    ['a copied file', { 'src/copy.ts': SOURCE }, 'src/copy.ts:1'],
    ['.only in an untracked file', { 'src/测试.test.ts': "it.only('x', () => {});\n" }, 'src/测试.test.ts:1'],
    ['an unlabelled fence in a new document', { 'docs/new.md': unlabelled('one') }, 'docs/new.md:1'],
  ])('verify fails with %s', async (_name, files, place) => {
    const { exitCode, stdout } = await verigraph((await adopted()).write(files), ['verify']);
    expect(exitCode).toBe(1);
    expect(stdout).toContain(`✖ ${place}`);
  });

  test('checking writes nothing that git sees, and init does not overwrite', async () => {
    const repo = (await adopted()).write({ 'README.md': RIGHT }).commit();
    expect((await verigraph(repo, ['verify'])).stdout).toContain('3 fixed. Run `verigraph baseline tighten`');
    expect(await exitOf(repo, 'baseline', 'init')).toBe(2);
    expect(repo.git('status', '--porcelain')).toBe('');
  });

  test.each([
    ['a cut file', (repo) => repo.write({ [docexPage(repo)]: '' })],
    ['no list of rules', (repo) => repo.remove(RULES)],
  ])('%s is an error, never "no baseline"', async (_name, damage) => {
    const repo = await adopted();
    damage(repo);
    expect(await verigraph(repo, ['verify'])).toMatchObject({
      exitCode: 2,
      stdout: expect.stringContaining('damaged'),
    });
    expect((await guard(repo)).exitCode).toBe(2);
  });

  test('a baseline saved by Windows reads the same', async () => {
    const repo = await adopted();
    for (const path of [RULES, docexPage(repo)])
      repo.write({ [path]: Buffer.from(`\uFEFF${repo.read(path).replaceAll('\n', '\r\n\r\n')}`, 'utf16le') });
    expect([await exitOf(repo, 'verify'), (await guard(repo)).exitCode]).toEqual([0, 0]);
  });
});

describe('what cannot be baselined', () => {
  test('a wrong example and a focused test stay errors', async () => {
    const repo = repository({ 'README.md': WRONG, 'a.test.js': "it.only('x', () => {});\n" });
    expect((await verigraph(repo, ['baseline', 'init'])).stdout).toMatch(/README\.md:1 +No baseline excuses this/);
    await verigraph(repo, ['baseline', 'accept', '--reason', 'later']);
    const { json } = await verigraphJson(repo, ['verify']);
    expect(json.results.filter((row) => row.level === 'error').map((row) => row.file)).toEqual([
      'a.test.js',
      'README.md',
    ]);
  });

  test('init records nothing while a check cannot run, and tighten keeps its entries', async () => {
    const undecodable = { 'README.md': Buffer.from([0xff, 0x41]) };
    const fresh = repository(undecodable);
    expect([await exitOf(fresh, 'baseline', 'init'), fresh.has(RULES)]).toEqual([2, false]);
    const repo = (await adopted()).write(undecodable).commit();
    expect([await exitOf(repo, 'baseline', 'tighten'), repo.git('status', '--porcelain')]).toEqual([2, '']);
  });
});

describe('tighten', () => {
  test('mends two branches that tightened adjacent entries', async () => {
    const repo = await adopted();
    const fixOn = async (branch, ...left) => {
      repo.git('switch', '--quiet', branch);
      await verigraph(repo.write({ 'README.md': RIGHT + unlabelled(...left) }), ['baseline', 'tighten']);
      repo.commit();
    };
    await fixOn('change', 'two', 'three');
    await fixOn('main', 'one', 'two');
    expect(() => repo.git('merge', 'change')).toThrow();
    repo.write({ 'README.md': RIGHT + unlabelled('two') });
    expect(await verigraph(repo, ['verify'])).toMatchObject({
      exitCode: 2,
      stdout: expect.stringContaining('markers'),
    });

    expect(await exitOf(repo, 'baseline', 'tighten')).toBe(0);
    expect(repo.read(docexPage(repo)).split('\n').slice(2)).toEqual(['unlabelled\tREADME.md\tsh: two', '']);
    expect(await exitOf(repo, 'verify')).toBe(0);
  });

  test("files a renamed document's entries under its new name, and adds none", async () => {
    const repo = (await adopted()).remove('README.md').write({ 'docs/a.md': unlabelled('one', 'new') });
    await verigraph(repo, ['baseline', 'tighten']);
    expect(repo.read(docexPage(repo))).toBe(
      '# verigraph baseline 2\n# docex:docs/a.md\nunlabelled\tdocs/a.md\tsh: one\n',
    );
    expect([await exitOf(repo, 'verify'), (await guard(repo)).exitCode]).toEqual([1, 0]);
  });
});

describe('guard', () => {
  test('passes the adopting change, and says that the base has no baseline', async () => {
    const { exitCode, stdout } = await verigraph(await adopted(), ['baseline', 'guard', '--base', 'main~']);
    expect([exitCode, stdout]).toEqual([0, expect.stringContaining('no baseline')]);
  });

  test('passes a deleted document, and a branch that is behind a main which tightened', async () => {
    const repo = await adopted();
    repo.git('switch', '--quiet', 'main');
    await verigraph(repo.write({ 'README.md': RIGHT }), ['baseline', 'tighten']);
    repo.commit().git('switch', '--quiet', 'change');
    expect((await guard(repo.remove('README.md'))).exitCode).toBe(0);
  });

  test.each([
    [
      'an entry added by hand',
      (repo) => repo.write({ [docexPage(repo)]: `${repo.read(docexPage(repo))}unlabelled\ta\tb\n` }),
    ],
    ['a rule taken off the list', (repo) => repo.write({ [RULES]: repo.read(RULES).replace('unlabelled\n', '') })],
    ['a removed baseline', (repo) => repo.remove('.verigraph')],
    [
      'a baseline recorded again over new debt',
      (repo) => verigraph(repo.remove('.verigraph').write({ 'src/b.ts': 'let z: any;\n' }), ['baseline', 'init']),
    ],
  ])('fails %s, even with --allow-accepted', async (_name, loosen) => {
    const repo = await adopted();
    await loosen(repo);
    expect((await guard(repo, '--allow-accepted')).exitCode).toBe(1);
  });

  test('lets accepted debt through only when asked, and lists it', async () => {
    const repo = (await adopted()).write({ 'docs/a.md': unlabelled('a'), 'docs/b.md': unlabelled('b') });
    expect(await exitOf(repo, 'baseline', 'accept', '--reason', ' ')).toBe(2);
    await verigraph(repo, ['baseline', 'accept', '--reason', 'vendor text', 'docs/a.md']);
    expect([await exitOf(repo, 'verify'), await exitOf(repo.remove('docs/b.md'), 'verify')]).toEqual([1, 0]);
    expect((await guard(repo)).exitCode).toBe(1);
    expect(await guard(repo, '--allow-accepted')).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('sh: a (vendor text)'),
    });
  });

  test('a shallow clone and a mistyped flag are errors', async () => {
    const repo = (await adopted()).commit('one more');
    const clone = folder();
    clone.git('clone', '--quiet', '--depth=1', '--no-single-branch', `file://${repo.root}`, '.');
    expect(await verigraph(clone, ['baseline', 'guard', '--base', 'origin/main'])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('git fetch --unshallow'),
    });
    expect((await guard(repo, '--allow-acepted')).exitCode).toBe(2);
  });
});

test('accept refuses a mistyped rule or path, and names a failed command once', async () => {
  const repo = await adopted();
  const accept = (...args) => verigraph(repo, ['baseline', 'accept', '--reason', 'why', ...args]);
  expect(await accept('--rule', 'any')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('any-type') });
  expect(await accept('scr')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('no such file') });
  repo.write({ 'verigraph.json': { gate: { results: 'junit.xml', command: 'false' } } });
  expect((await accept('--kind', 'gate')).stdout.match(/exited with code 1/g)).toHaveLength(1);
});
