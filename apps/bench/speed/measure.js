import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

export const PROJECT_ROOT = resolve(import.meta.dirname, '../../..');
export const VERIGRAPH = [process.execPath, join(PROJECT_ROOT, 'dist/verigraph.cjs')];
export const BARE_NODE = { argv: [process.execPath, '-e', '0'] };

export const NX_OFFLINE = {
  NX_NO_CLOUD: 'true',
  NX_USE_LOCAL: 'true',
  NX_SKIP_VSCODE_EXTENSION_INSTALL: 'true',
  NX_TUI: 'false',
  NX_INTERACTIVE: 'false',
  NX_DAEMON: 'false',
};

// Extra certificates add tens of milliseconds to every start of Node, which would flatter each ratio.
const LEFT_OUT = /^(NODE_EXTRA_CA_CERTS$|NODE_OPTIONS$|NX_|VERIGRAPH_|npm_)/;
const ENV = Object.fromEntries(Object.entries(process.env).filter(([name]) => !LEFT_OUT.test(name)));

/** Writes `{ path: text }`, and any other value as JSON. Returns the folder. */
function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  }
  return folder;
}

export function writeRepository(folder, files) {
  writeFiles(folder, files);
  run({ argv: ['git', 'init', '--quiet'], cwd: folder });
  run({ argv: ['git', 'add', '--all'], cwd: folder });
  return folder;
}

/** `{ [name(index)]: content(index) }` for each index below `count`. */
export function numbered(count, name, content) {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [name(index), content(index)]));
}

export function installed(...programs) {
  return programs.find((program) => spawnSync('sh', ['-c', `command -v ${program}`]).status === 0);
}

/**
 * The median time of each command, and its peak memory. The commands take turns, so that a busy moment hits them alike.
 * Each must finish and print its `proof`, so that doing less cannot look quick. An absent command gives nothing.
 */
export function race(commands, rounds) {
  const present = Object.entries(commands).filter(([, command]) => command);
  // This first run also warms the caches.
  const megabytes = present.map(([, command]) => peakMemory(command));
  const times = Array.from({ length: rounds }, () => present.map(([, command]) => run(command)));
  const median = (index) => times.map((round) => round[index]).sort((a, b) => a - b)[Math.floor(rounds / 2)];
  return Object.fromEntries(
    present.map(([name], index) => [name, { milliseconds: median(index), megabytes: megabytes[index] }]),
  );
}

function run({ argv: [program, ...args], cwd, env, input, before, proof = /^/, exitCodes = [0] }) {
  before?.();
  const start = performance.now();
  const options = { cwd, env: { ...ENV, NO_COLOR: '1', ...env }, input, encoding: 'utf8', maxBuffer: Infinity };
  const { status, stdout, stderr, error } = spawnSync(program, args, options);
  const milliseconds = performance.now() - start;
  if (exitCodes.includes(status) && proof.test(stdout + stderr)) return milliseconds;
  throw new Error(
    `${program} ${args.slice(0, 6).join(' ')}: ${error ?? `exit ${status}`}\n${`${stdout}${stderr}`.slice(-2000)}`,
  );
}

/** The largest resident set of any Node process that the command starts. */
function peakMemory(command) {
  if (!command.cwd) return void run(command);
  const log = join(tmpdir(), `verigraph-bench-${process.pid}.memory`);
  const reporter = JSON.stringify(join(import.meta.dirname, 'report-memory.cjs'));
  run({ ...command, env: { ...command.env, NODE_OPTIONS: `--require ${reporter}`, BENCH_MEMORY_LOG: log } });
  if (!existsSync(log)) return undefined;
  const kilobytes = readFileSync(log, 'utf8').split('\n').map(Number);
  rmSync(log);
  return Math.round(Math.max(...kilobytes) / 1024);
}
