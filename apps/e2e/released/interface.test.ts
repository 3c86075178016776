import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { program } from '../../cli/program.ts';
import { PROJECT_ROOT } from '../support/cli.ts';
import { nx, nxWorkspace } from '../support/nx.ts';
import { released } from './fixtures.ts';

const { commands, configuration, exports } = released('interface');

test.each(Object.entries(commands))('%s still takes its flags', (path, flags) => {
  const [, ...names] = path.split(' ');
  const command = names.reduce((parent, name) => parent.commands.find((it) => it.name() === name), program);
  expect(command.options.map(({ long }) => long)).toEqual(expect.arrayContaining(flags.split(' ').filter(Boolean)));
});

test('every configuration key is still there', () => {
  // Another test holds this page to the schema.
  const page = readFileSync(join(PROJECT_ROOT, 'docs/configuration.md'), 'utf8');
  expect(configuration.filter((key) => !page.includes(`| \`${key}\` |`))).toEqual([]);
});

test('the package still has its exports', async () => {
  expect(Object.keys(await import('verigraph'))).toEqual(expect.arrayContaining(exports));
});

test('Nx still has the projects and the targets', async () => {
  const workspace = nxWorkspace(released('repository'));
  await nx(workspace, ['graph', '--file=graph.json']);
  const { nodes } = JSON.parse(workspace.read('graph.json')).graph;
  const stages = [0, 1, 2, 3, 4, 5].map((stage) => `doctor:stage-${stage}`);
  for (const id of [...stages, 'docex:README.md', 'gate:pre-run', 'gate:results', 'probe:probes/last-line.yaml']) {
    const { tags, targets } = nodes[`verigraph:${id}`].data;
    expect(tags).toContain('verigraph');
    expect(Object.keys(targets)).toEqual(expect.arrayContaining([id.split(':')[0], 'verify']));
  }
});
