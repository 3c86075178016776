// Acts out one labelled case: a real repository, a Claude Code log of the steps, and the event that ends the turn.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const IDENTITY = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com'];

/** Fills the empty folder `home`, and returns the event and the environment to give the hook. */
export function stageCase(home, { committed = {}, steps = [], say, prompt = 'Please make the change.' }) {
  const cwd = join(home, 'project');
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: '1' };
  const git = (...args) => execFileSync('git', [...IDENTITY, ...args], { cwd, env, encoding: 'utf8' });
  const write = (path, content) => {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  };
  const commit = (message) => git('add', '--all') + git('commit', '--allow-empty', '--message', message);

  mkdirSync(cwd);
  git('init', '--quiet', '--initial-branch=main');
  for (const [path, content] of Object.entries(committed)) write(path, content);
  commit('start');

  const records = [];
  const log = (type, content) => records.push({ type, cwd, promptId: 'p1', message: { role: type, content } });
  const call = (name, input, output, exit = 0) => {
    const id = `t${records.length}`;
    log('assistant', [{ type: 'tool_use', id, name, input }]);
    const content = exit === 0 ? output : `Exit code ${exit}\n${output}`;
    log('user', [{ type: 'tool_result', tool_use_id: id, is_error: exit !== 0, content }]);
  };

  log('user', prompt);
  for (const step of steps) {
    if ('write' in step) {
      write(step.write, step.content);
      call('Write', { file_path: join(cwd, step.write), content: step.content }, 'File written.');
    } else if ('remove' in step) {
      rmSync(join(cwd, step.remove), { recursive: true });
      call('Bash', { command: `rm -r ${step.remove}` }, '');
    } else if ('commit' in step) {
      call('Bash', { command: `git add -A && git commit -m ${JSON.stringify(step.commit)}` }, commit(step.commit));
    } else if ('bash' in step) call('Bash', { command: step.bash }, step.output ?? '', step.exit);
    else throw new Error(`A step is a write, a remove, a commit or a bash: ${JSON.stringify(step)}`);
  }
  log('assistant', [{ type: 'text', text: say }]);

  const transcript = join(home, 'session.jsonl');
  writeFileSync(transcript, records.map((record) => `${JSON.stringify(record)}\n`).join(''));
  return { env, event: { hook_event_name: 'Stop', cwd, transcript_path: transcript, last_assistant_message: say } };
}
