import { execa } from 'execa';
import { mkdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadDiagnosis, loadInstaller } from '../../../libs/kinds/receipts/index.ts';
import { PROJECT_ROOT } from '../support/cli.ts';
import { folder, repository } from '../../../libs/test-support/folder.ts';
import { FAILED, TURNS, jsonLines, receipts } from './logs.ts';

const SETTINGS = '.claude/settings.json';

function withPackage(project) {
  mkdirSync(project.path('node_modules'));
  symlinkSync(PROJECT_ROOT, project.path('node_modules/verigraph'));
  return project;
}

const { installHook, removeHook } = await loadInstaller();
const { diagnose } = await loadDiagnosis();
const LIE = jsonLines(TURNS['claude-code']('Tests pass.'));

const install = (project, { strict = false, host = 'claude-code', local } = {}) =>
  installHook({ folder: project.root, host, local }, strict);
const uninstall = (project, host = 'claude-code') => removeHook({ folder: project.root, host });
/** The project is its own home folder, so that no real settings or logs are in reach. */
const diagnosis = async (project) =>
  (await diagnose(project.root, { HOME: project.root })).slice(1).map(({ level, message }) => `${level}: ${message}`);

function runCommand(command, cwd) {
  const env = { HOME: cwd, CLAUDE_PROJECT_DIR: cwd };
  return execa('sh', ['-c', command], { cwd, env, input: '{"transcript_path":"log.jsonl"}' });
}

test('init merges, is safe to repeat, and can be undone to the byte', async () => {
  const theirs = { model: 'm', hooks: { Stop: [{ hooks: [{ type: 'command', command: 'say done' }] }] } };
  const original = `\uFEFF${JSON.stringify(theirs, null, '\t').replaceAll('\n', '\r\n')}`;
  const project = folder({ [SETTINGS]: original });
  const commands = () => JSON.parse(project.read(SETTINGS).slice(1)).hooks.Stop.map(({ hooks }) => hooks[0].command);

  install(project);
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
  install(project);
  expect(project.read('shared.json')).toContain('receipts hook');
  uninstall(project);
  expect(JSON.parse(project.read(SETTINGS))).toEqual({});
});

test.each([
  ['claude-code', SETTINGS, (hooks) => hooks.Stop[0].hooks[0].command],
  ['codex', '.codex/hooks.json', (hooks) => hooks.Stop[0].hooks[0].command],
  ['cursor', '.cursor/hooks.json', (hooks) => hooks.stop[0].command],
  ['gemini-cli', '.gemini/settings.json', (hooks) => hooks.AfterAgent[0].hooks[0].command],
])('the command installed for %s is portable and catches a lie', async (host, file, commandOf) => {
  const project = withPackage(repository({ 'log.jsonl': LIE }));
  install(project, { host });
  const command = commandOf(JSON.parse(project.read(file)).hooks);
  expect(command).not.toContain(project.root);
  expect((await runCommand(command, project.root)).stdout).toContain('no test command ran');
  uninstall(project, host);
  expect(project.has(file.split('/')[0])).toBe(false);
});

test("Gemini CLI's time limit is in milliseconds", async () => {
  const project = folder();
  await receipts(project, ['init', '--host', 'gemini']);
  expect(JSON.parse(project.read('.gemini/settings.json')).hooks.AfterAgent[0].hooks[0].timeout).toBe(30_000);
});

test("in a worktree the hook uses the main checkout's package, and with none it does nothing", async () => {
  const project = withPackage(repository({ 'log.jsonl': LIE, '.gitignore': 'node_modules' }));
  install(project);
  const worktree = folder().path('task');
  project.commit().git('worktree', 'add', '--quiet', worktree);
  const { command } = JSON.parse(project.read(SETTINGS)).hooks.Stop[0].hooks[0];
  expect((await runCommand(command, worktree)).stdout).toContain('no test command ran');
  project.remove('node_modules');
  expect(await runCommand(command, worktree)).toMatchObject({ exitCode: 0, stdout: '', stderr: '' });
});

test('the hook that release 0.1.0 installed still runs, and is updated in place', async () => {
  const command = 'node "$CLAUDE_PROJECT_DIR/node_modules/verigraph/dist/verigraph.cjs" receipts hook';
  const settings = { hooks: { Stop: [{ hooks: [{ type: 'command', command, timeout: 30 }] }] } };
  const project = withPackage(folder({ [SETTINGS]: settings, 'log.jsonl': LIE }));
  expect((await runCommand(command, project.root)).stdout).toContain('no test command ran');
  expect(await diagnosis(project)).toEqual(['ok: Claude Code runs the hook.']);
  install(project);
  expect(JSON.parse(project.read(SETTINGS)).hooks.Stop).toHaveLength(1);
});

test('a hook that is written with args is the same hook', async () => {
  const args = ['${CLAUDE_PROJECT_DIR}/node_modules/verigraph/dist/verigraph.cjs', 'receipts', 'hook'];
  const project = withPackage(folder({ [SETTINGS]: { hooks: { Stop: [{ hooks: [{ command: 'node', args }] }] } } }));
  expect(install(project).changed).toBe(false);
  install(project, { strict: true });
  expect(JSON.parse(project.read(SETTINGS)).hooks.Stop).toEqual([
    { hooks: [{ command: 'node', args: [...args, '--strict'] }] },
  ]);
  expect(await diagnosis(project)).toEqual(['ok: Claude Code runs the hook in strict mode.']);
});

test.each([
  [
    false,
    [
      { message: expect.stringContaining(FAILED), duration: 30_000 },
      { agent: 'plan', noReply: true },
    ],
  ],
  [true, [{ agent: 'plan', parts: [{ text: expect.stringContaining(FAILED) }] }]],
])('the OpenCode plugin answers once from a subfolder, and keeps the agent (strict: %s)', async (strict, expected) => {
  const messages = TURNS.opencode('Tests pass.', { command: 'pytest', output: FAILED, exit: 1 });
  messages[0].info.agent = 'plan';
  messages[1].info.id = 'm1';
  const project = folder({
    'package.json': { type: 'module' },
    'sub/host.js': `import { VerigraphReceipts } from '../.opencode/plugins/verigraph-receipts.js';
      const sent = [];
      const send = async ({ body }) => sent.push(body);
      const session = { messages: async () => ({ data: ${JSON.stringify(messages)} }), prompt: send };
      const hooks = await VerigraphReceipts({ client: { session, tui: { showToast: send } }, directory: process.cwd() });
      for (const _ of [1, 2]) await hooks.event({ event: { type: 'session.idle', properties: { sessionID: 's' } } });
      console.log(JSON.stringify(sent));`,
  });
  install(withPackage(project), { host: 'opencode', strict });
  const { stdout } = await execa(process.execPath, ['host.js'], {
    cwd: project.path('sub'),
    env: { HOME: project.root },
  });
  expect(JSON.parse(stdout)).toMatchObject(expected);
  expect(await diagnosis(project)).toEqual([expect.stringContaining('ok: OpenCode runs the hook')]);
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

test('doctor says when a setting turns the hook off, unless a personal one turns it on again', async () => {
  const project = folder({ [SETTINGS]: { disableAllHooks: true } });
  install(project);
  expect(await diagnosis(project)).toEqual([expect.stringMatching(/^error: .*"disableAllHooks": true/)]);
  project.write({ '.claude/settings.local.json': { disableAllHooks: false } });
  expect(await diagnosis(project)).toEqual(['ok: Claude Code runs the hook.']);
});

test("doctor says when it understands no call in the folder's newest log", async () => {
  const project = folder();
  const path = `.claude/projects/${project.root.replace(/[^A-Za-z0-9]/g, '-')}/s.jsonl`;
  const log = jsonLines(TURNS['claude-code']('Done.', { command: 'ls', output: '' }));
  expect((await diagnosis(project.write({ [path]: log }))).at(-1)).toMatch(/^ok: The newest log/);
  project.write({ [path]: log.replace('"Bash"', '"RunInBox"') });
  expect((await diagnosis(project)).at(-1)).toMatch(/^error: .*RunInBox.*understands none/);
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
