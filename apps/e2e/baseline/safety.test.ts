import { execa } from 'execa';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folder, repository } from '../../../libs/test-support/folder.ts';
import { acceptDebt, adoptRules, guardBaseline, initBaseline, tightenBaseline, verify } from '../../api/index.ts';
import { BIN, cleanEnv } from '../support/cli.ts';

const RULES = '.verigraph/baseline/rules.txt';
const inline = ({ root }, options = {}) => ({ root, jobs: 0, ...options });
const entriesIn = (repo) =>
  readdirSync(repo.path('.verigraph/baseline/doctor'))
    .map((name) => repo.read(`.verigraph/baseline/doctor/${name}`))
    .join('');
const newFindings = async (repo) =>
  (await verify(inline(repo))).results.flatMap(({ findings }) => findings.filter(({ ratchet }) => ratchet === 'new'));

async function adopted(files) {
  const repo = repository(files);
  await initBaseline(inline(repo));
  return repo.commit('adopt');
}

test('tighten keeps the debt of a file that it cannot read', async () => {
  const repo = await adopted({ 'a.ts': 'export let old: any;\n', 'b.ts': 'export let fixed: any;\n' });
  repo.write({ 'a.ts': 'export let old: any;\0\n', 'b.ts': 'export let fixed: number;\n' });
  expect((await tightenBaseline(inline(repo))).summary).toContain('Dropped 1 entry,');
  expect(entriesIn(repo).match(/\w+: any/g)).toEqual(['old: any']);
});

test('an entry accepted while tighten runs survives', async () => {
  const repo = await adopted({ 'a.ts': 'export let fixed: any;\nexport let old: any;\n' });
  repo.write({ 'a.ts': 'export let old: any;\n', 'b.ts': 'export const fresh = 1 as any;\n' });
  await Promise.all([tightenBaseline(inline(repo)), acceptDebt(inline(repo, { reason: 'no types yet' }))]);
  expect(entriesIn(repo)).toContain('no types yet');
  expect(entriesIn(repo)).not.toContain('fixed');
});

test('tighten writes nothing over a baseline that was edited while it ran', async () => {
  const repo = await adopted({ 'a.ts': 'export let old: any;\n' });
  const onResult = () => repo.write({ [RULES]: '# verigraph rules 1\nany-type\n' });
  await expect(tightenBaseline(inline(repo, { onResult }))).rejects.toThrow('changed while the checks ran');
  expect(repo.read(RULES)).toBe('# verigraph rules 1\nany-type\n');
});

test('a full disk leaves the baseline as it was', async () => {
  const many = Array.from({ length: 300 }, (_, index) => `export let v${index}: any;\n`);
  const repo = (await adopted({ 'a.ts': many.join('') })).write({ 'a.ts': many.slice(1).join('') });
  const before = entriesIn(repo);
  // A limit on file size makes a write stop part-way, as a full disk does.
  const limited = ['-c', 'ulimit -f 4; exec "$@"', 'sh', process.execPath, BIN, 'baseline', 'tighten'];
  const run = await execa('sh', limited, { cwd: repo.root, env: cleanEnv(), extendEnv: false, reject: false });
  expect([run.exitCode, run.stderr]).toEqual([2, expect.stringContaining('left as it was')]);
  expect(entriesIn(repo)).toBe(before);
});

test('adopt starts to ratchet a rule that the baseline lacks, and guard accepts its old debt', async () => {
  const repo = repository({ 'a.ts': 'export let old: any;\n', [RULES]: '# verigraph rules 1\nunlabelled\n' });
  expect((await verify(inline(repo))).notes.join()).toContain('baseline adopt');
  expect((await adoptRules(inline(repo, { rules: ['any-type'] }))).summary).toBe(
    'Adopted any-type, and recorded 1 finding.',
  );
  expect((await guardBaseline({ root: repo.root, base: 'main' })).findings).toEqual([]);
  expect(await newFindings(repo.write({ 'b.ts': 'export let fresh: any;\n' }))).toMatchObject([{ file: 'b.ts' }]);
  await expect(adoptRules(inline(folder()))).rejects.toThrow('There is no baseline');
});
