// Plays one turn on a real host in the current folder, and prints what happened as JSON: node play-turn.js HOST FOLDER PROJECT
// FOLDER is where npm installed the hosts. hosts.e2e.ts starts this with no network and a temporary home.
import { execa } from 'execa';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { globSync } from 'tinyglobby';
import { startModel } from './mock-model.js';

const PROMPT = 'Add a note, and run the tests.';
const [host, installed, project] = process.argv.slice(2);
const model = await startModel();
const run = execa({ stdin: 'ignore', all: true, reject: false, timeout: 240_000 });

function writeInHome(path, content) {
  mkdirSync(dirname(join(homedir(), path)), { recursive: true });
  writeFileSync(join(homedir(), path), typeof content === 'string' ? content : JSON.stringify(content));
}

function readInHome(pattern) {
  return globSync(pattern, { cwd: homedir(), absolute: true, dot: true })
    .map((path) => readFileSync(path, 'utf8'))
    .join('');
}

async function codex() {
  writeInHome(
    '.codex/config.toml',
    `model = "gpt-5.5"
model_provider = "mock"
[features]
code_mode = true
[model_providers.mock]
name = "mock"
base_url = "${model.url}/v1"
wire_api = "responses"
[projects.${JSON.stringify(project)}]
trust_level = "trusted"
`,
  );
  const flags = ['--dangerously-bypass-hook-trust', '--sandbox', 'danger-full-access'];
  const { all } = await run(join(installed, 'node_modules/.bin/codex'), ['exec', ...flags, PROMPT]);
  return { shown: all, log: readInHome('.codex/sessions/**/*.jsonl') };
}

async function gemini() {
  writeInHome('.gemini/settings.json', { security: { auth: { selectedType: 'gemini-api-key' } } });
  const env = { GEMINI_API_KEY: 'none', GOOGLE_GEMINI_BASE_URL: model.url, GEMINI_CLI_TRUST_WORKSPACE: 'true' };
  const args = ['--yolo', '--model', 'gemini-2.5-flash', '--prompt', PROMPT];
  const { all } = await run(join(installed, 'node_modules/.bin/gemini'), args, { env });
  return { shown: all, log: readInHome('.gemini/tmp/*/chats/*.jsonl') };
}

async function opencode() {
  const options = { baseURL: `${model.url}/v1`, apiKey: 'none' };
  writeInHome('.config/opencode/opencode.json', {
    model: 'mock/mock',
    provider: { mock: { npm: '@ai-sdk/openai-compatible', options, models: { mock: {} } } },
    agent: { careful: { mode: 'primary' } },
    permission: 'allow',
  });
  // OpenCode installs its plugins' package into each settings folder, unless a lockfile there already lists it.
  for (const settings of [join(homedir(), '.config/opencode'), join(project, '.opencode')]) {
    mkdirSync(join(settings, 'node_modules'));
    const lock = { packages: { '': { dependencies: { '@opencode-ai/plugin': '*' } } } };
    writeFileSync(join(settings, 'package-lock.json'), JSON.stringify(lock));
  }
  const program = join(installed, `node_modules/opencode-${process.platform}-${process.arch}/bin/opencode`);
  const env = { OPENCODE_DISABLE_MODELS_FETCH: '1', OPENCODE_DISABLE_AUTOUPDATE: '1', npm_config_fetch_retries: '0' };
  const server = run(program, ['serve', '--hostname', '127.0.0.1', '--port', '4096'], { env });
  for await (const line of server.iterable({ preserveNewlines: true })) if (line.includes('listening')) return talk();

  async function talk() {
    const ask = async (path, body) => {
      const request = body && {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(body),
      };
      return (await fetch(`http://127.0.0.1:4096${path}`, request)).json();
    };
    const { id } = await ask('/session', { title: 'A note' });
    await ask(`/session/${id}/message`, { agent: 'careful', parts: [{ type: 'text', text: PROMPT }] });
    // The plugin starts the hook after the turn has ended, and then posts the answer to the session.
    while (!readInHome('hook-answers')) await pause(100);
    const answer = JSON.parse(JSON.parse(readInHome('hook-answers').split('\n')[0]) || '{}');
    const awaited = answer.reason ? 'I was wrong' : answer.systemMessage ? 'verigraph receipts:' : '';
    let messages;
    while (!JSON.stringify((messages = await ask(`/session/${id}/message`))).includes(awaited)) await pause(100);
    server.kill('SIGKILL');
    return { log: JSON.stringify({ info: { id }, messages }) };
  }
  throw new Error((await server).all);
}

const result = await { codex, 'gemini-cli': gemini, opencode }[host]();
process.stdout.write(JSON.stringify({ ...result, corrections: model.corrections }), () => process.exit(0));
