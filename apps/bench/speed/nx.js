import { execFileSync } from 'node:child_process';
import { rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { documentOf } from './docex.js';
import { NX_OFFLINE, PROJECT_ROOT, numbered, race, writeRepository } from './measure.js';

/** A plugin that gives a stored list of projects, and whose hooks do nothing. */
const EMPTY_PLUGIN = `
import { readFileSync } from 'node:fs';
const projects = JSON.parse(readFileSync(new URL('projects.json', import.meta.url)));
export const name = 'empty';
export const createNodesV2 = ['nx.json', () => [['nx.json', { projects }]]];
export function preTasksExecution() {}
export function postTasksExecution() {}
`;

const PRINT_OUR_PROJECTS = `
const { createNodes } = await import('verigraph');
const [[, { projects }]] = await createNodes[1]([], undefined, { workspaceRoot: '.', nxJsonConfiguration: {} });
console.log(JSON.stringify(projects));
`;

/** The projects that we infer in a folder, each with a command that writes its result file in place of our executor. */
function sameProjects(cwd) {
  const args = ['--input-type=module', '-e', PRINT_OUR_PROJECTS];
  const projects = JSON.parse(execFileSync(process.execPath, args, { cwd, maxBuffer: Infinity }));
  for (const target of Object.values(projects).flatMap(({ targets }) => Object.values(targets))) {
    const file = target.outputs[0]?.replace('{workspaceRoot}/', '');
    target.executor = 'nx:run-commands';
    target.options.command = file ? `mkdir -p ${dirname(file)} && echo passed > ${file}` : 'true';
    target.options.forwardAllArgs = false;
  }
  return projects;
}

/** The least that Nx needs to cache a task for each document: one target, with one input. */
function smallestProjects(documents) {
  const target = (n) => ({
    command: `mkdir -p .verigraph/out && echo passed > .verigraph/out/${n}`,
    cache: true,
    inputs: [`{workspaceRoot}/docs/${n}.md`],
    outputs: [`{workspaceRoot}/.verigraph/out/${n}`],
  });
  return numbered(
    documents,
    (n) => `virtual/${n}`,
    (n) => ({ name: `p${n}`, targets: { docex: target(n) } }),
  );
}

/** `projects` are those of the empty plugin. */
function workspace(folder, documents, plugins = ['verigraph'], projects = {}) {
  writeRepository(folder, {
    'package.json': { name: 'bench' },
    'nx.json': { neverConnectToCloud: true, analytics: false, cacheDirectory: '.nx/cache', plugins },
    'verigraph.json': { docex: { sandbox: 'off' } },
    '.gitignore': 'node_modules\n.nx\n.verigraph/out\n',
    'app/project.json': { name: 'app', targets: { build: { command: 'true', cache: true } } },
    'node_modules/empty/package.json': { name: 'empty', main: 'index.mjs' },
    'node_modules/empty/index.mjs': EMPTY_PLUGIN,
    'node_modules/empty/projects.json': projects,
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
    cached: (target) => ({ ...common, argv: argv(target), before: clear('.verigraph') }),
    hostBuild: { ...common, argv: argv('build'), proof: /Successfully ran target build for project app/ },
  };
}

/** What the plugin adds to a run that is all cache hits, and to a run of none of its targets. */
export function* nx(scratch) {
  const ours = workspace(join(scratch, 'ours'), 500);
  const same = workspace(join(scratch, 'same'), 500, ['empty'], sameProjects(join(scratch, 'ours')));
  const smallest = workspace(join(scratch, 'smallest'), 500, ['empty'], smallestProjects(500));
  const none = workspace(join(scratch, 'none'), 500, []);
  const sameGraph = 'the same graph from an empty plugin';

  const cached = race(
    { ours: ours.cached('docex'), same: same.cached('docex'), smallest: smallest.cached('docex') },
    9,
  );
  const docex = { work: '`nx run-many -t docex`, 500 documents, cached', ours: cached.ours };
  yield { ...docex, against: sameGraph, theirs: cached.same, target: 1.1 };
  yield { ...docex, against: 'an empty plugin with one target and one input a document', theirs: cached.smallest };

  const built = race({ ours: ours.hostBuild, same: same.hostBuild, none: none.hostBuild }, 9);
  const build = { work: "The host's cached `build`, beside 500 documents", ours: built.ours };
  yield { ...build, against: 'no plugin', theirs: built.none, target: 1.03 };
  yield { ...build, against: sameGraph, theirs: built.same };
}

export function* nxGrowth(scratch) {
  const [few, many] = [200, 2000].map((count) => workspace(join(scratch, String(count)), count));
  for (const target of ['docex', 'verify']) {
    for (const state of ['cold', 'cached']) {
      const times = race({ ours: many[state](target), theirs: few[state](target) }, 3);
      yield { work: `\`-t ${target}\`, 2,000 documents, ${state}`, ...times, against: '200 documents', target: 10 };
    }
  }
}
