import { execa } from 'execa';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { FolderWorkspace } from '../../../libs/repo/files/folder-workspace.ts';
import { PROJECT_ROOT, cleanEnv } from '../support/cli.ts';
import { RIGHT, WRONG } from '../support/documents.ts';
import { Folder, repository } from '../../../libs/test-support/folder.ts';
import { ISOLATED_PLUGINS, NX_ENV, OFFLINE_NX_JSON } from '../support/nx.ts';

const { devDependencies } = JSON.parse(readFileSync(join(PROJECT_ROOT, 'package.json'), 'utf8'));
const QUIET = ['--prefer-offline', '--no-audit', '--no-fund'];
const inFolder = ({ root }) =>
  execa({
    cwd: root,
    env: cleanEnv({ ...NX_ENV, ...ISOLATED_PLUGINS, NODE_EXTRA_CA_CERTS: process.env.TEST_CA_CERTS }),
    extendEnv: false,
    all: true,
  });

const CONSUMER = `import { exitCodeOf, verify, type Run } from 'verigraph';
const run: Run = await verify({ kinds: ['docex'] });
console.log(run.results.map((result) => result.status).join(), exitCodeOf(run));
`;

// A copy, because packing builds, and other tests are using this checkout's build.
const source = new Folder();
beforeAll(() => {
  for (const path of new FolderWorkspace(PROJECT_ROOT).files) cpSync(join(PROJECT_ROOT, path), source.path(path));
  source.commit();
});
afterAll(() => source.dispose());

async function packed() {
  // Packing builds, so the install need not.
  await inFolder(source)`npm ci --ignore-scripts ${QUIET}`;
  const { stdout } = await inFolder(source)`npm pack --silent`;
  return source.path(stdout.split('\n').at(-1));
}

test.each([
  ['npm pack', packed],
  ['a git URL', () => `git+file://${source.root}`],
])(
  'installed from %s, the command, the plugin and the typed API work',
  { timeout: 900_000 },
  async (_name, specifier) => {
    const user = repository({
      'package.json': { name: 'user', private: true },
      'nx.json': OFFLINE_NX_JSON,
      '.gitignore': 'node_modules\n.nx\n',
      'README.md': RIGHT,
    });
    const run = inFolder(user);
    await run`npm install --save-dev ${QUIET} ${await specifier()} nx@${devDependencies.nx} @types/node@20`;
    await run`npx --no verigraph init`;
    await run`npx --no verigraph baseline init`;
    expect((await run`npx --no verigraph verify`).stdout).toContain('✓ Passed');
    expect((await run`npx --no -- nx run-many -t verify`).stdout).toContain('verigraph:docex:README.md:docex');

    user.write({ 'README.md': WRONG, 'use.mts': CONSUMER });
    await expect(run`npx --no -- nx run-many -t verify`).rejects.toThrow('+wrong');
    const tsc = join(PROJECT_ROOT, 'node_modules/typescript/bin/tsc');
    await run`node ${tsc} --strict --module nodenext --target es2023 --types node use.mts`;
    expect((await run`node use.mjs`).stdout).toBe('failed 1');
  },
);
