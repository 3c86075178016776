import { describe, expect, it } from 'vitest';
import { CHECK_IDS } from '../../../libs/kinds/doctor/rules.ts';
import { doctor, listChecks, verify } from '../../api/index.ts';
import { verigraph, verigraphJson } from '../support/cli.ts';
import { folder, repository } from '../../../libs/test-support/folder.ts';
import { SOURCE, TEST, rowOf } from './examine.ts';

describe('the command', () => {
  it("prints verify-doctor's object, and --strict turns its warnings into errors", async () => {
    const project = folder({ ...SOURCE, ...TEST });
    const { json, exitCode, stderr } = await verigraphJson(project, ['doctor']);
    expect([exitCode, stderr]).toEqual([0, '']);
    expect(json).toMatchObject({
      tool: 'verify-doctor',
      target: project.root,
      summary: { ok: 2, warn: 6, error: 0, info: 1 },
    });
    expect(json.results.map(({ id }) => id)).toEqual(CHECK_IDS);
    expect(json.results.map(({ stage }) => stage)).toEqual([0, 1, 2, 3, 3, 3, 3, 4, 5]);
    for (const row of json.results) expect('advice' in row).toBe(row.level === 'warn');

    const strict = await verigraphJson(folder(), ['doctor', '--strict', project.root]);
    expect([strict.exitCode, strict.json.summary]).toEqual([1, { ok: 2, warn: 0, error: 6, info: 1 }]);
    expect(project.has('.verigraph')).toBe(false);
  });

  it('names the first stage that is not met, and ends with the summary line', async () => {
    const { stdout } = await verigraph(folder({ ...TEST, Makefile: 'check:\n' }), ['doctor']);
    expect(stdout).toContain('Makefile:1  No command or test configuration fixes the time zone.');
    expect(stdout.split('\n').slice(-2)).toEqual([
      expect.stringMatching(/^Next: stage 1 is the first not met\. Set TZ=UTC/),
      'verify-ready: ok 2 · warn 4 · error 0',
    ]);
  });

  it('fails on a focus in an untracked file with a non-ASCII name', async () => {
    const project = repository(TEST).write({ 'tests/购物车.test.ts': "\nit.only('a', () => {});" });
    const { exitCode, stdout } = await verigraph(project, ['doctor']);
    expect([exitCode, stdout]).toEqual([1, expect.stringContaining('tests/购物车.test.ts:2')]);
  });

  it('prints no line that a CI runner would take for a command', async () => {
    const { stdout } = await verigraph(folder({ '::error::a.test.ts': "it.only('a', f);" }), ['doctor']);
    expect(stdout).toContain('      ./::error::a.test.ts:1');
  });

  it.each([[['--stict']], [['.', 'extra']], [['missing', '--json']]])('refuses %j', async (args) => {
    expect(await verigraph(folder(), ['doctor', ...args])).toMatchObject({ exitCode: 2, stdout: '' });
  });

  it('lets help win over every other argument', async () => {
    const { exitCode, stdout } = await verigraph(folder(), ['doctor', 'missing', '--stict', '-h']);
    expect([exitCode, stdout]).toEqual([0, expect.stringContaining('Exit codes')]);
  });

  it("runs none of the repository's configuration", async () => {
    const trap = "require('node:fs').writeFileSync(__dirname + '/ran', '');";
    const project = folder({
      ...TEST,
      'eslint.config.cjs': trap,
      'jest.config.cjs': trap,
      Makefile: 'A := $(shell touch ran)',
    });
    await doctor({ root: project.root });
    expect(project.has('ran')).toBe(false);
  });
});

describe('settings', () => {
  const configured = (settings, files = {}) => ({ 'verigraph.json': { doctor: settings }, ...files });
  const HATCHES = { 'old/a.ts': 'let a: any;', 'src/b.ts': 'let b: any;' };

  it('strict applies to verify too', async () => {
    const { results } = await verify({
      root: folder(configured({ strict: true }, SOURCE)).root,
      kinds: ['doctor'],
      jobs: 0,
    });
    expect(results[4]).toMatchObject({ check: 'doctor:stage-4', status: 'failed' });
  });

  it('an exemption covers only its files, and stays visible', async () => {
    const project = folder(
      configured({ exempt: [{ rule: 'any-type', files: ['./old/'], reason: 'Retired soon.' }] }, HATCHES),
    );
    const row = await rowOf('escape-ratchet', project);
    expect(row.findings.map(({ file }) => file)).toEqual(['src/b.ts']);
    expect(row.message).toContain('is exempt: Retired soon. (1 finding)');
    expect((await verify({ root: project.root, jobs: 0 })).notes).toContainEqual(
      expect.stringContaining('Retired soon.'),
    );
  });

  it('an exempt check is never ok, and never covers a focus', async () => {
    const exempt = ['escape-ratchet', 'flaky-quarantine'].map((rule) => ({ rule, reason: 'Not yet.' }));
    const project = folder(configured({ exempt }, { ...HATCHES, 'a.test.ts': "it.only('a', f);" }));
    expect((await rowOf('escape-ratchet', project)).level).toBe('info');
    expect((await rowOf('flaky-quarantine', project)).level).toBe('error');
  });

  it.each([
    [{ rule: 'any-type' }, 'Give the reason'],
    [{ rule: 'any-type', reason: ' ' }, 'Give the reason'],
    [{ rule: 'any-tipe', reason: 'a' }, 'any-type'],
    [{ rule: 'test-only', reason: 'a' }, 'only in named "files"'],
  ])('refuses the exemption %j', async (exemption, cause) => {
    await expect(doctor({ root: folder(configured({ exempt: [exemption] })).root })).rejects.toThrow(cause);
  });
});

describe('as checks of verify', () => {
  it('passes nothing in an empty folder', async () => {
    const { results } = await verify({ root: folder().root, kinds: ['doctor'], jobs: 0 });
    expect(results.map(({ status }) => status)).toEqual(Array(6).fill('empty'));
  });

  it('declares the date, and the bases of a tsconfig whether they are there or not', async () => {
    const { root } = folder({
      'tsconfig.json': { extends: ['./config/app', 'preset/base.json'] },
      'config/app.json': {},
    });
    const checks = (await listChecks({ root })).filter(({ kind }) => kind === 'doctor');
    expect(checks.filter(({ inputs }) => inputs.date).map(({ id }) => id)).toEqual(['doctor:stage-5']);
    expect(checks[3].inputs.files).toEqual(
      expect.arrayContaining(['config/app.json', 'node_modules/preset/base.json']),
    );
  });

  it.each([
    ['src/price.ts', [3]],
    ['tests/price.test.ts', [0, 1, 5]],
    ['.github/pull_request_template.md', [4]],
    ['README.md', []],
    ['tests/fixtures/a.ts', []],
  ])('an edit to %s changes the inputs of stages %j', async (path, stages) => {
    const project = folder({ ...SOURCE, ...TEST });
    const digests = async () =>
      (await verify({ root: project.root, kinds: ['doctor'], jobs: 0 })).results.map(({ inputDigest }) => inputDigest);
    const before = await digests();
    project.write({ [path]: '// edited' });
    expect((await digests()).flatMap((digest, stage) => (digest === before[stage] ? [] : stage))).toEqual(stages);
  });
});

it('says when it examined a subfolder of an adopted repository', async () => {
  const project = folder({ 'verigraph.json': {}, 'api/index.ts': '' });
  expect((await verigraph(project, ['doctor', 'api'])).stderr).toContain('examined one folder');
  expect((await verigraph(project, ['doctor'])).stderr).toBe('');
});
