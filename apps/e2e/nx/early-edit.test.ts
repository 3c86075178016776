import { utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { RIGHT, WRONG } from '../support/documents.ts';
import { NX_JSON, nx, nxWorkspace } from '../support/nx.ts';
import { task } from './host.ts';

/** Saves a waiting edit while Nx builds its graph, which is after Nx has hashed the files and before any hook runs. */
const EDITOR = `
const { existsSync, renameSync } = require('node:fs');
exports.name = 'editor';
exports.createDependencies = (_options, { workspaceRoot }) => {
  if (existsSync(workspaceRoot + '/dist/edit.md')) renameSync(workspaceRoot + '/dist/edit.md', workspaceRoot + '/README.md');
  return [];
};
`;

test('a page that is mended while Nx builds its graph stores no pass for the broken text', async () => {
  const host = nxWorkspace({
    'nx.json': { ...NX_JSON, plugins: ['verigraph', './editor.cjs'] },
    'editor.cjs': EDITOR,
    'README.md': WRONG,
    'dist/edit.md': RIGHT,
  });
  const run = () => nx(host, ['run-many', '-t', 'docex'], { env: { NX_DAEMON: 'false' } });
  expect(await run()).toMatchObject({ exitCode: 0, ran: [task('README.md')] });

  host.write({ 'README.md': WRONG });
  expect(await run()).toMatchObject({ exitCode: 1, ran: [task('README.md')] });
});

test('a page that is broken without a change to its modification time is run again', async () => {
  const host = nxWorkspace({ 'README.md': RIGHT });
  const backdate = () => utimesSync(host.path('README.md'), 1_000_000_000, 1_000_000_000);
  backdate();
  expect(await nx(host, ['run-many', '-t', 'docex'])).toMatchObject({ exitCode: 0 });

  host.write({ 'README.md': WRONG });
  backdate();
  expect(await nx(host, ['run-many', '-t', 'docex'])).toMatchObject({ exitCode: 1, ran: [task('README.md')] });
});
