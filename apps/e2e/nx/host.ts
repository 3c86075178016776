import { RIGHT, example } from '../support/documents.ts';
import { nx, nxWorkspace } from '../support/nx.ts';

export const task = (document, target = 'docex') => `verigraph:docex:${document}:${target}`;

/** The tasks of documents, whatever other kinds of check ran too. */
export const ofDocuments = (ids) => ids.filter((id) => id.startsWith('verigraph:docex:'));

const BUILD = {
  command: 'mkdir -p dist/cli && cp cli/src/main.mjs dist/cli/main.mjs',
  cache: true,
  inputs: ['{projectRoot}/src/**/*'],
  outputs: ['{workspaceRoot}/dist/cli'],
};

/** A workspace with two projects of its own, and documents with and without inputs and dependencies. */
export function hostWorkspace(files = {}, workspace = undefined) {
  const all = {
    'cli/project.json': { name: 'cli', targets: { build: BUILD } },
    'cli/src/main.mjs': "console.log('hello');\n",
    'site/project.json': { name: 'site', targets: { build: { command: 'true', cache: true } } },
    'site/guide.md': RIGHT,
    'data/name.txt': 'world\n',
    'README.md': RIGHT,
    'docs/cli.md': example('node dist/cli/main.mjs', 'hello', { dependsOn: ['cli:build'] }),
    'docs/data.md': example('cat data/name.txt', 'world', { inputs: ['data'] }),
    'verigraph.json': { docex: { files: ['**/*.md'] } },
    ...files,
  };
  return nxWorkspace(all, workspace);
}

/** Runs Nx, and adds the run's merged `report` and each check's `status` by its id. */
export async function nxWithReport(host, args, env = {}) {
  const file = '.verigraph/out/report.json';
  if (host.has(file)) host.remove(file);
  const run = await nx(host, args, { env });
  const report = host.has(file) ? JSON.parse(host.read(file)) : undefined;
  return { ...run, report, status: Object.fromEntries(report?.checks.map(({ id, status }) => [id, status]) ?? []) };
}
