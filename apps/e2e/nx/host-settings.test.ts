import { expect, test } from 'vitest';
import { verigraph } from '../support/cli.ts';
import { RIGHT, WRONG } from '../support/documents.ts';
import { NX_JSON, OFFLINE_NX_JSON, nx, nxWorkspace } from '../support/nx.ts';
import { hostWorkspace, nxWithReport, task } from './host.ts';

const VERIFY_README = ['run-many', '-t', 'verify', '-p', 'verigraph:docex:README.md'];
const HOSTILE = { verify: { dependsOn: ['build'], inputs: ['default'], cache: true }, docex: { inputs: [] } };

async function expectReadmeChecked(host, args = VERIFY_README) {
  const pass = await nx(host, args);
  expect(pass.exitCode, pass.all).toBe(0);
  const failure = await nx(host.write({ 'README.md': WRONG }), args);
  expect(failure.exitCode).toBe(1);
  expect(failure.all).toContain('+wrong');
}

test("after init, the host's targetDefaults do not reach our targets", async () => {
  const host = hostWorkspace({ 'nx.json': { ...OFFLINE_NX_JSON, targetDefaults: HOSTILE } });
  await verigraph(host, ['init']);
  await expectReadmeChecked(host);
});

test('the generator does what init does', async () => {
  const files = { 'nx.json': { ...OFFLINE_NX_JSON, targetDefaults: HOSTILE }, '.gitignore': 'node_modules\n.nx' };
  const [generated, initialised] = [files, files].map((it) => nxWorkspace(it).remove('verigraph.json'));
  const { exitCode, all } = await nx(generated, ['g', 'verigraph:init']);
  expect(exitCode, all).toBe(0);
  await verigraph(initialised, ['init']);
  for (const name of ['nx.json', 'verigraph.json', '.gitignore'])
    expect(generated.read(name)).toBe(initialised.read(name));
});

test('a verify target that lost its edge runs the check itself, and a cache hit brings back the result', async () => {
  const host = hostWorkspace({ 'nx.json': { ...NX_JSON, targetDefaults: { verify: { dependsOn: ['^build'] } } } });
  await expectReadmeChecked(host);
  const { cached, status } = await nxWithReport(host.write({ 'README.md': RIGHT }), VERIFY_README);
  expect([cached, status]).toEqual([[task('README.md', 'verify')], { 'docex:README.md': 'passed' }]);
});

test('so does one that is run without its dependencies', async () => {
  await expectReadmeChecked(hostWorkspace(), [...VERIFY_README, '--exclude-task-dependencies']);
});

test('a cached target that lost its inputs fails, with the remedy', async () => {
  const host = hostWorkspace({ 'nx.json': { ...NX_JSON, targetDefaults: { docex: { inputs: [] } } } });
  const { exitCode, all } = await nx(host, VERIFY_README);
  expect(exitCode).toBe(1);
  expect(all).toContain('verigraph init');
});

const unshielded = (verify) =>
  hostWorkspace({
    'nx.json': { ...NX_JSON, namedInputs: { production: ['default'] }, targetDefaults: { verify } },
  });
const AFFECTED = ['affected', '-t', 'verify', '--base=main'];

test.each([HOSTILE.verify, { inputs: ['production', '^production'] }])(
  'with no shielding entries, defaults of %j still get an edited document checked',
  async (defaults) => {
    const host = unshielded(defaults).write({ 'README.md': `${RIGHT}\nMore.\n` });
    await expectReadmeChecked(host, AFFECTED);
  },
);

test.each([[['{workspaceRoot}/package.json']], [['default', '!{workspaceRoot}/**/*.md']]])(
  "nx affected refuses to run with the inputs %j in place of ours, and still runs the host's targets",
  async (inputs) => {
    const host = unshielded({ inputs }).write({ 'README.md': WRONG });
    expect(await nx(host, AFFECTED)).toMatchObject({ exitCode: 1, all: expect.stringContaining('verigraph init') });
    expect((await nx(host, ['affected', '-t', 'build', '--base=main'])).exitCode).toBe(0);
  },
);

test('target names are options', async () => {
  const options = { docexTargetName: 'docs', verifyTargetName: 'prove' };
  const host = nxWorkspace({
    'README.md': RIGHT,
    'nx.json': { ...NX_JSON, plugins: [{ plugin: 'verigraph', options }] },
  });
  const { ran } = await nx(host, ['run-many', '-t', 'prove', '-p', 'verigraph:docex:README.md']);
  expect(ran).toEqual([task('README.md', 'docs'), task('README.md', 'prove')]);
});

test("a mistake in verigraph.json fails our targets, under affected too, and not the host's", async () => {
  const host = hostWorkspace().write({ 'verigraph.json': '{\n  "docx": {}\n}\n' });
  expect((await nx(host, ['run-many', '-t', 'build'])).exitCode).toBe(0);
  for (const args of [
    ['run-many', '-t', 'verify'],
    ['affected', '-t', 'docex', '--base=main'],
  ]) {
    const { exitCode, all } = await nx(host, args);
    expect(exitCode).toBe(1);
    expect(all).toMatch(/verigraph\.json:2[^]*Did you mean "docex"/);
  }
});

test('a registered plugin with no verigraph.json fails our targets, under affected too', async () => {
  const { exitCode, all } = await nx(hostWorkspace().remove('verigraph.json'), AFFECTED);
  expect(exitCode).toBe(1);
  expect(all).toMatch(/there is no verigraph\.json[^]*verigraph init/);
});
