import { join } from 'node:path';
import { BARE_NODE, VERIGRAPH, numbered, race, writeRepository } from './measure.js';

const FILES_A_PACKAGE = 100;

const repeated = (count, render) => Array.from({ length: count }, (_, index) => render(index)).join('\n');

const functionOf = (name, type) => `/** Adds up the prices of the items that are in stock. */
export function total${name}(items: ${type}[], rate: number): number {
  const kept = items.filter((item) => item.stock > 0 && item.price !== undefined);
  return kept.reduce((sum, item) => sum + item.price * rate, 0);
}
`;

const caseOf = (index, mark) => `  it${mark}('adds up the items of order ${index}', () => {
    const items = [{ price: ${index}, stock: 2 }, { price: 5, stock: 0 }];
    expect(total0(items, 1.2)).toBeCloseTo(${index} * 1.2);
  });`;

/** One file in five is a test. One source file in ten has an escape hatch, and one test in twenty a skip. */
function fileOf(n) {
  if (n % 5 === 0) {
    const cases = repeated(10, (index) => caseOf(index, index === 0 && n % 100 === 0 ? '.skip' : ''));
    return `import { describe, expect, it } from 'vitest';\nimport { total0 } from './file-${n + 1}';\n\ndescribe('totals', () => {\n${cases}\n});\n`;
  }
  const functions = repeated(7, (index) => functionOf(index, index === 0 && n % 50 < 5 ? 'any' : 'Item'));
  return `import type { Item } from './item';\n\n${functions}`;
}

function monorepo(folder, files) {
  const packages = files / FILES_A_PACKAGE;
  const pathOf = (n) => `packages/p${Math.floor(n / FILES_A_PACKAGE)}/src/file-${n}${n % 5 === 0 ? '.test' : ''}.ts`;
  const cwd = writeRepository(folder, {
    'package.json': { workspaces: ['packages/*'], scripts: { start: 'node .', test: 'vitest run', lint: 'eslint .' } },
    'tsconfig.json': { compilerOptions: { strict: true } },
    'eslint.config.js': "export default [{ rules: { eqeqeq: 'error' } }];\n",
    ...numbered(
      packages,
      (n) => `packages/p${n}/package.json`,
      (n) => ({ name: `p${n}` }),
    ),
    ...numbered(
      packages,
      (n) => `packages/p${n}/tsconfig.json`,
      () => ({ extends: '../../tsconfig.json' }),
    ),
    ...numbered(files, pathOf, fileOf),
  });
  return { argv: [...VERIGRAPH, 'doctor'], cwd, proof: new RegExp(`\\b${files * 0.08}\\b`) };
}

export function* doctor(scratch) {
  const { small, large, bare } = race(
    { small: monorepo(join(scratch, 'small'), 3000), large: monorepo(join(scratch, 'large'), 30_000), bare: BARE_NODE },
    7,
  );
  yield { work: 'doctor, 3,000 files, 6 MB', ours: small, against: '`node -e 0`', theirs: bare, target: 15 };
  yield {
    work: 'doctor, 30,000 files',
    ours: large,
    against: '3,000 files',
    theirs: small,
    target: 10,
    mostMegabytes: 500,
  };
}
