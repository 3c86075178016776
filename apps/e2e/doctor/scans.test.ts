import { describe, expect, it } from 'vitest';
import { folder } from '../../../libs/test-support/folder.ts';
import { verify } from '../../api/index.ts';
import { rowOf } from './examine.ts';

describe('in a monorepo', () => {
  const MONOREPO = {
    'package.json': { workspaces: ['packages/*'] },
    'packages/cart/package.json': { name: 'cart' },
    'packages/cart/index.ts': 'export let a: any;',
    'packages/till/package.json': { name: '@shop/till' },
    'packages/till/a.test.ts': "it.skip('a', f);",
    'scripts/build.ts': 'export let b: any;',
  };
  const run = async ({ root }) => (await verify({ root, kinds: ['doctor'], jobs: 0 })).results;

  it('scans each project once, and the stages report what the scans saw', async () => {
    const results = await run(folder(MONOREPO));
    const places = results.flatMap(({ check, findings }) =>
      findings.filter(({ rule }) => /any-type|test-skip/.test(rule)).map(({ file }) => `${check} ${file}`),
    );
    expect(results.map(({ check }) => check).slice(0, 4)).toEqual([
      'doctor:scan',
      'doctor:scan-cart',
      'doctor:scan-@shop/till',
      'doctor:stage-0',
    ]);
    expect(places).toEqual([
      'doctor:stage-3 packages/cart/index.ts',
      'doctor:stage-3 scripts/build.ts',
      'doctor:stage-5 packages/till/a.test.ts',
    ]);
  });

  it.each([
    ['packages/cart/index.ts', ['doctor:scan-cart']],
    ['scripts/build.ts', ['doctor:scan']],
    ['packages/cart/README.md', []],
  ])('an edit to %s changes the inputs of the scans %j', async (path, scans) => {
    const project = folder(MONOREPO);
    const before = await run(project);
    const after = await run(project.write({ [path]: '// edited' }));
    const changed = after.filter(({ inputDigest }, index) => inputDigest !== before[index].inputDigest);
    expect(changed.map(({ check }) => check).filter((id) => id.includes('scan'))).toEqual(scans);
  });
});

it('loses only the file that crashes the parser', async () => {
  const padding = `// ${'long enough to be parsed in the child process '.repeat(30)}\n`;
  const { findings } = await rowOf('escape-ratchet', {
    'a.ts': `${padding}let a: Array<any>;`,
    'b.ts': `let b: Array<any> =\n${'code ? "a, b" :\n'.repeat(200_000)}"";`,
    'c.ts': `${padding}let c: Array<any>;`,
  });
  expect(findings.map(({ rule, file }) => `${rule} ${file}`)).toEqual([
    'unreadable-file b.ts',
    'any-type a.ts',
    'any-type c.ts',
  ]);
});
