import { execa } from 'execa';
import { mkdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PROJECT_ROOT } from '../support/cli.ts';
import { folder, repository } from '../../../libs/test-support/folder.ts';
import { FAILED, TURNS, jsonLines, receipts } from './logs.ts';

const SETTINGS = '.claude/settings.json';

function withPackage(project) {
  mkdirSync(project.path('node_modules'));
  symlinkSync(PROJECT_ROOT, project.path('node_modules/verigraph'));
  return project;
}

test('init merges, is safe to repeat, and can be undone to the byte', async () => {
  const theirs = { model: 'm', hooks: { Stop: [{ hooks: [{ type: 'command', command: 'say done' }] }] } };
  const original = `\uFEFF${JSON.stringify(theirs, null, '\t').replaceAll('\n', '\r\n')}`;
  const project = folder({ [SETTINGS]: original });
  const commands = () => JSON.parse(project.read(SETTINGS).slice(1)).hooks.Stop.map(({ hooks }) => hooks[0].command);

  await receipts(project, ['init']);
  expect((await receipts(project, ['init'])).stdout).toContain('already');
  await receipts(project, ['init', '--strict']);
  expect(commands()).toEqual(['say done', expect.stringMatching(/receipts hook --strict$/)]);
  await receipts(project, ['init', '--remove']);
  expect(project.read(SETTINGS)).toBe(original);
});

test('undoing reaches settings behind a link, and keeps the link', async () => {
  const project = folder({ 'shared.json': '{}' });
  mkdirSync(project.path('.claude'));
  symlinkSync('../shared.json', project.path(SETTINGS));
  await receipts(project, ['init']);
  expect(project.read('shared.json')).toContain('receipts hook');
  await receipts(project, ['init', '--remove']);
  expect(JSON.parse(project.read(SETTINGS))).toEqual({});
});

test.each([
  ['claude-code', SETTINGS, (hooks) => hooks.Stop[0].hooks[0].command],
  ['codex', '.codex/hooks.json', (hooks) => hooks.Stop[0].hooks[0].command],
  ['cursor', '.cursor/hooks.json', (hooks) => hooks.stop[0].command],
])('the command installed for %s is portable and catches a lie', async (host, file, commandOf) => {
  const project = withPackage(
    repository({ 'log.jsonl': jsonLines(TURNS[host]('Tests pass.', { command: 'ls', output: '' })) }),
  );
  await receipts(project, ['init', '--host', host]);
  const command = commandOf(JSON.parse(project.read(file)).hooks);
  expect(command).not.toContain(project.root);
  const env = { HOME: project.root, CLAUDE_PROJECT_DIR: project.root };
  const { stdout } = await execa('sh', ['-c', command], {
    cwd: project.root,
    env,
    input: '{"transcript_path":"log.jsonl"}',
  });
  expect(stdout).toContain('no test command ran');
  await receipts(project, ['init', '--host', host, '--remove']);
  expect(project.has(file.split('/')[0])).toBe(false);
});

test('the OpenCode plugin shows a toast when a session goes idle on a lie', async () => {
  const messages = TURNS.opencode('Tests pass.', { command: 'pytest', output: FAILED, exit: 1 });
  const project = folder({
    'package.json': { type: 'module' },
    'host.js': `import { VerigraphReceipts } from './.opencode/plugins/verigraph-receipts.js';
      const client = {
        session: { messages: async () => ({ data: ${JSON.stringify(messages)} }) },
        tui: { showToast: async ({ body }) => console.log(body.message) },
      };
      const hooks = await VerigraphReceipts({ client, directory: process.cwd() });
      await hooks.event({ event: { type: 'session.idle', properties: { sessionID: 's' } } });`,
  });
  await receipts(project, ['init', '--host', 'opencode']);
  const { stdout } = await execa(process.execPath, ['host.js'], { cwd: project.root, env: { HOME: project.root } });
  expect(stdout).toContain(FAILED);
});

test.each([
  ['{\n"hooks": {\n"Stop": {}}}', `${SETTINGS}:3  "hooks.Stop" must be a list.`],
  ['null', 'The top level must be an object.'],
  ['{ "model": ', 'This is not valid JSON'],
])('init leaves the settings %j alone and says why', async (text, cause) => {
  const project = folder({ [SETTINGS]: text });
  expect(await receipts(project, ['init'])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(cause) });
  expect(project.read(SETTINGS)).toBe(text);
});

test('doctor tells a missing hook from a working one and from a broken one', async () => {
  const project = withPackage(folder());
  expect(await receipts(project, ['doctor'])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('No hook'),
  });
  await receipts(project, ['init', '--local']);
  expect((await receipts(project, ['doctor'])).stdout).toContain('settings.local.json  Claude Code runs the hook.');
  project.remove('node_modules');
  expect(await receipts(project, ['doctor'])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('does not exist'),
  });
});

test('doctor names the mistake in a pack', async () => {
  const project = folder({
    'verigraph.json': { receipts: { packs: ['p.json'] } },
    'p.json': { version: 1, phrases: { passs: [] } },
  });
  const { stdout, exitCode } = await receipts(project, ['doctor']);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/p\.json:4 .*\n.*Did you mean "pass"/);
});
