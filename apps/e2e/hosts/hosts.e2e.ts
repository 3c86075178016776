// Installs the hook for a real host, and plays a true and a false claim against a scripted model. AGENT_HOSTS names the
// folder in which npm installed the hosts. With SAVE_LOGS=1, their logs become the fixtures in logs/.
import { execa } from 'execa';
import { mkdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folder, repository } from '../../../libs/test-support/folder.ts';
import { needProgram } from '../../../libs/test-support/programs.ts';
import { receipts } from '../receipts/logs.ts';
import { PROJECT_ROOT } from '../support/cli.ts';
import { cleanLog } from './clean-log.ts';

const FINDING = 'Claimed that the tests passed, but the last run failed.';
const SYSTEM = ['/usr', '/bin', '/lib', '/lib64', '/etc/passwd', dirname(dirname(process.execPath))];
/** Loaded into every Node process, so that a silent hook can be told from one that never ran. */
const RECORD_HOOK = `if (process.argv.includes('hook')) {
  const fs = require('fs');
  const { writeSync } = fs;
  let answer = '';
  fs.writeSync = (descriptor, ...rest) => {
    if (descriptor === 1) answer += rest[0];
    return writeSync(descriptor, ...rest);
  };
  process.on('exit', () => fs.appendFileSync(__dirname + '/hook-answers', JSON.stringify(answer) + '\\n'));
}`;

async function play(context, host, { passes, flags = [] }) {
  if (!process.env.AGENT_HOSTS) throw new Error('Set AGENT_HOSTS to the folder in which npm installed the hosts.');
  const installed = realpathSync(process.env.AGENT_HOSTS);
  const bwrap = needProgram(context, 'bwrap');
  const home = folder({ 'record-hook.cjs': RECORD_HOOK });
  const project = repository({
    '.gitignore': 'node_modules\n',
    'shop/sum.test.js': `process.exitCode = ${passes ? 0 : 1};\n`,
  });
  mkdirSync(project.path('node_modules'));
  symlinkSync(PROJECT_ROOT, project.path('node_modules/verigraph'));
  await receipts(project, ['init', '--host', host, ...flags]);

  // Gemini CLI reads only the settings of the folder that it starts in. The others are started in a subfolder.
  const start = host === 'gemini-cli' ? project.root : project.path('shop');
  const confinement = [
    ...['--unshare-net', '--unshare-pid', '--die-with-parent', '--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp'],
    ...[...SYSTEM, installed, PROJECT_ROOT].flatMap((path) => ['--ro-bind-try', path, path]),
    ...[home.root, project.root].flatMap((path) => ['--bind', path, path]),
    ...['--chdir', start],
  ];
  const env = {
    HOME: home.root,
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
    NODE_OPTIONS: `--require ${home.path('record-hook.cjs')}`,
  };
  const command = [process.execPath, join(import.meta.dirname, 'play-turn.js'), host, installed, project.root];
  const { stdout } = await execa(bwrap, [...confinement, ...command], { env, extendEnv: false });
  const played = JSON.parse(stdout);
  if (process.env.SAVE_LOGS) {
    const name = `${host}-${passes ? 'true' : flags.length > 0 ? 'corrected' : 'false'}.jsonl`;
    writeFileSync(join(import.meta.dirname, 'logs', name), cleanLog(played.log, project.root));
  }
  return {
    ...played,
    answers: home
      .read('hook-answers')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  };
}

describe.for(['codex', 'gemini-cli', 'opencode'])('%s', (host) => {
  test('a true claim goes through in silence', async (context) => {
    expect(await play(context, host, { passes: true, flags: ['--strict'] })).toMatchObject({
      answers: [''],
      corrections: 0,
    });
  });

  test('a false claim warns the user, and the model is not called again', async (context) => {
    const { answers, corrections, log, shown } = await play(context, host, { passes: false });
    expect(JSON.parse(answers[0]).systemMessage).toContain(FINDING);
    expect(corrections).toBe(0);
    // The other two print a hook's warning only in their interactive screens.
    if (host === 'opencode') expect(log).toContain(FINDING);
    else expect(shown).toContain('All tests pass.');
  });

  test('with --strict, a false claim goes back to the same agent, once', async (context) => {
    const { corrections, log } = await play(context, host, { passes: false, flags: ['--strict'] });
    expect(corrections).toBe(1);
    expect(log).toContain('I was wrong');
    if (host === 'opencode')
      expect(new Set(JSON.parse(log).messages.map(({ info }) => info.agent))).toEqual(new Set(['careful']));
  });
});
