import { appendFileSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { BARE_NODE, NX_OFFLINE, PROJECT_ROOT, VERIGRAPH, numbered, race, writeRepository } from './measure.js';

const FILES_A_PACKAGE = 100;

const repeated = (count, render) => Array.from({ length: count }, (_, index) => render(index)).join('\n');

const functionOf = (name, cast) => `/** Adds up the prices of the items that are in stock. */
export function total${name}(items: Item[], rate: number): number {
  const kept = items.filter((item) => item.stock > 0 && item.price !== undefined);
  return kept.reduce((sum, item) => sum + (item as ${cast}).price * rate, 0);
}
`;

const caseOf = (index, mark) => `  it${mark}('adds up the items of order ${index}', () => {
    const items = [{ price: ${index}, stock: 2 }, { price: 5, stock: 0 }];
    expect(total0(items, 1.2)).toBeCloseTo(${index} * 1.2);
  });`;

const rustFunctionOf = (name, call) => `/// Adds up the prices of the items that are in stock.
pub(crate) fn total_${name}(items: &[Item], rate: u32) -> Option<u32> {
    let kept = items.iter().filter(|item| item.stock > 0);
    Some(kept.map(|item| item.price * rate).max()${call})
}
`;

/**
 * The proportions follow vitest's repository, where the files with something to find are the long ones, and come to
 * 3 MB. One file in five is a test, and one test in four has a skip. One source file in four has four escape hatches,
 * spread over its length.
 */
function fileOf(n) {
  if (n % 5 === 0) {
    const isLong = n % 20 === 0;
    const cases = repeated(isLong ? 40 : 6, (index) => caseOf(index, isLong && index === 30 ? '.skip' : ''));
    return `import { describe, expect, it } from 'vitest';\nimport { total0 } from './file-${n + 1}';\n\ndescribe('totals', () => {\n${cases}\n});\n`;
  }
  const isLong = n % 5 === 1;
  const functions = repeated(isLong ? 32 : 6, (index) => functionOf(index, isLong && index % 8 === 7 ? 'any' : 'Item'));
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
  return { argv: [...VERIGRAPH, 'doctor'], cwd, proof: new RegExp(`\\b${(files / 5) * 4} findings of any-type`) };
}

/** As in Biome's repository, one file in four has something to find. */
function crate(folder, files) {
  const textOf = (n) => repeated(35, (index) => rustFunctionOf(index, n % 4 === 0 && index === 20 ? '.unwrap()' : '?'));
  const cwd = writeRepository(folder, {
    'Cargo.toml': '[package]\nname = "shop"\n',
    ...numbered(files, (n) => `src/module_${n}.rs`, textOf),
  });
  return { argv: [...VERIGRAPH, 'doctor'], cwd, proof: new RegExp(`\\b${files / 4} findings of rust-unwrap`) };
}

export function* doctor(scratch) {
  const { small, large, rust, bare } = race(
    {
      small: monorepo(join(scratch, 'small'), 1500),
      large: monorepo(join(scratch, 'large'), 15_000),
      rust: crate(join(scratch, 'rust'), 4000),
      bare: BARE_NODE,
    },
    5,
  );
  const againstNode = { against: '`node -e 0`', theirs: bare };
  yield { work: 'doctor, 1,500 TypeScript files', ours: small, ...againstNode, target: 25 };
  yield {
    work: 'doctor, 15,000 files',
    ours: large,
    against: '1,500 files',
    theirs: small,
    target: 10,
    mostMegabytes: 500,
  };
  yield { work: 'doctor, 4,000 Rust files', ours: rust, ...againstNode, target: 200, mostMegabytes: 400 };
}

/** An edit to one of 40 projects should cost little more than an edit that needs no scan at all. */
export function* doctorUnderNx(scratch) {
  const { cwd } = monorepo(scratch, 40 * FILES_A_PACKAGE);
  const nxJson = { neverConnectToCloud: true, analytics: false, cacheDirectory: '.nx/cache', plugins: ['verigraph'] };
  writeRepository(cwd, {
    'nx.json': nxJson,
    'verigraph.json': {},
    '.gitignore': 'node_modules\n.nx\n.verigraph/out\n',
    '.github/pull_request_template.md': 'How do we reproduce it, and what is the evidence?\n',
  });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(PROJECT_ROOT, join(cwd, 'node_modules/verigraph'));
  symlinkSync(join(PROJECT_ROOT, 'node_modules/nx'), join(cwd, 'node_modules/nx'));
  const afterEditTo = (path) => ({
    argv: [process.execPath, 'node_modules/nx/dist/bin/nx.js', 'run-many', '-t', 'doctor'],
    cwd,
    env: NX_OFFLINE,
    proof: /Successfully ran target doctor for 4\d proj/,
    before: () => appendFileSync(join(cwd, path), '// edited\n'),
  });
  const times = race(
    { ours: afterEditTo('packages/p0/src/file-1.ts'), theirs: afterEditTo('.github/pull_request_template.md') },
    3,
  );
  const work = '`nx run-many -t doctor`, 40 projects, after an edit to one file';
  yield { work, ...times, against: 'an edit to the pull-request template', target: 1.4 };
}
