import { expect, test } from 'vitest';
import { repository } from '../../../libs/test-support/folder.ts';
import { exitCodeOf, initBaseline, verify } from '../../api/index.ts';
import { cleanEnv, verigraphJson } from '../support/cli.ts';
import { RIGHT, WRONG, unlabelled } from '../support/documents.ts';

const HATCH = 'export const total: any = 1;\n';

async function shop() {
  const repo = repository({
    'package.json': { workspaces: ['packages/*'] },
    'verigraph.json': { docex: { files: ['README.md', 'packages/*/README.md'], sandbox: 'off' } },
    '.github/CODEOWNERS': '/packages/cart/ @shop/cart\n',
    'README.md': RIGHT,
    'packages/cart/package.json': { name: '@shop/cart' },
    'packages/cart/README.md': unlabelled('old'),
    'packages/cart/index.ts': HATCH,
    'packages/till/package.json': { name: '@shop/till', nx: { name: 'till' } },
    'packages/till/README.md': RIGHT,
    'packages/till/index.ts': 'export const one = 1;\n',
  });
  await initBaseline({ root: repo.root, env: cleanEnv(), jobs: 0 });
  return repo;
}

const judge = (repo, project) => verify({ root: repo.root, env: cleanEnv(), jobs: 0, project });
const errorsOf = (run) => run.results.flatMap(({ findings }) => findings).filter(({ level }) => level === 'error');

test("a project is judged by the root's baseline, and by its own faults alone", async () => {
  const repo = await shop();
  repo.write({ 'README.md': WRONG, 'packages/till/README.md': WRONG, 'packages/till/index.ts': HATCH });
  const cart = await judge(repo, '@shop/cart');
  expect(exitCodeOf(cart)).toBe(0);
  expect(cart.results.map(({ check }) => check).filter((id) => id.startsWith('docex'))).toEqual([
    'docex:packages/cart/README.md',
  ]);
  expect(cart.results.flatMap(({ findings }) => findings)).toContainEqual(
    expect.objectContaining({
      file: 'packages/cart/index.ts',
      ratchet: 'known',
      project: '@shop/cart',
      owners: ['@shop/cart'],
    }),
  );
  for (const name of ['till', '@shop/till', './packages/till/']) {
    const places = errorsOf(await judge(repo, name)).map(({ file, project }) => `${project} ${file}`);
    expect(places.sort()).toEqual(['till packages/till/README.md', 'till packages/till/index.ts']);
  }
  await expect(judge(repo, 'til')).rejects.toMatchObject({ place: { advice: 'Did you mean "till"?' } });
});

test("a package's folder means that project, unless it has a configuration of its own, which the root then names", async () => {
  const repo = await shop();
  const { exitCode, json } = await verigraphJson(repo, ['verify', 'packages/cart', '--kind', 'docex']);
  expect([exitCode, json.target, json.results[0].ratchet]).toEqual([0, repo.root, 'known']);

  repo.write({ 'packages/cart/verigraph.json': {} });
  const own = await verigraphJson(repo, ['verify', 'packages/cart', '--kind', 'docex']);
  expect([own.exitCode, own.json.target]).toEqual([1, repo.path('packages/cart')]);
  expect((await judge(repo)).notes).toContainEqual(expect.stringContaining('packages/cart/verigraph.json is not read'));
});
