import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { documentOf } from './docex.js';
import { NX_OFFLINE, PROJECT_ROOT, numbered, race, writeRepository } from './measure.js';

/** A plugin that reads nothing and whose hooks do nothing, with a cached target for each document. */
const emptyPlugin = (count) => `
const project = (n) => ['virtual/' + n, { name: 'p' + n, targets: { docex: {
  command: 'mkdir -p out && echo ' + n + ' > out/' + n,
  cache: true,
  inputs: ['{workspaceRoot}/docs/' + n + '.md'],
  outputs: ['{workspaceRoot}/out/' + n],
} } }];
const projects = Object.fromEntries(Array.from({ length: ${count} }, (_, n) => project(n)));
export const name = 'empty';
export const createNodesV2 = ['verigraph.json', () => [['verigraph.json', { projects }]]];
export function preTasksExecution() {}
export function postTasksExecution() {}
`;

function workspace(folder, documents, plugin = 'verigraph') {
  writeRepository(folder, {
    'package.json': { name: 'bench' },
    'nx.json': { neverConnectToCloud: true, analytics: false, cacheDirectory: '.nx/cache', plugins: [plugin] },
    'verigraph.json': { docex: { sandbox: 'off' } },
    '.gitignore': 'node_modules\n.nx\nout\n',
    'node_modules/empty/package.json': { name: 'empty', main: 'index.mjs' },
    'node_modules/empty/index.mjs': emptyPlugin(documents),
    ...numbered(
      documents,
      (n) => `docs/${n}.md`,
      (n) => documentOf(n, 1),
    ),
  });
  symlinkSync(PROJECT_ROOT, join(folder, 'node_modules/verigraph'));
  symlinkSync(join(PROJECT_ROOT, 'node_modules/nx'), join(folder, 'node_modules/nx'));
  const argv = (target) => [process.execPath, 'node_modules/nx/dist/bin/nx.js', 'run-many', '-t', target];
  const clear = (path) => () => rmSync(join(folder, path), { recursive: true, force: true });
  const common = {
    cwd: folder,
    env: NX_OFFLINE,
    proof: new RegExp(`Successfully ran target \\w+ for ${documents / 100}0\\d proj`),
  };
  return {
    cold: (target) => ({ ...common, argv: argv(target), before: clear('.nx') }),
    // Without the outputs, every hit has a file to restore.
    cached: (target) => ({
      ...common,
      argv: argv(target),
      before: clear(plugin === 'verigraph' ? '.verigraph' : 'out'),
    }),
  };
}

export function* nx(scratch) {
  const { ours, theirs } = race(
    {
      ours: workspace(join(scratch, 'ours'), 500).cached('docex'),
      theirs: workspace(join(scratch, 'empty'), 500, 'empty').cached('docex'),
    },
    9,
  );
  yield {
    work: '`nx run-many -t docex`, 500 documents, cached',
    ours,
    against: 'an empty plugin',
    theirs,
    target: 1.1,
  };

  const [few, many] = [200, 2000].map((count) => workspace(join(scratch, String(count)), count));
  for (const target of ['docex', 'verify']) {
    for (const state of ['cold', 'cached']) {
      const times = race({ ours: many[state](target), theirs: few[state](target) }, 3);
      yield { work: `\`-t ${target}\`, 2,000 documents, ${state}`, ...times, against: '200 documents', target: 10 };
    }
  }
}
