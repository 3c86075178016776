import { execa } from 'execa';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { PROJECT_ROOT, cleanEnv } from './cli.ts';
import { Folder, folder } from '../../../libs/test-support/folder.ts';

/** The installed Nx, or another release whose package folder TEST_NX names. */
const NX_PACKAGE = process.env.TEST_NX ?? join(PROJECT_ROOT, 'node_modules/nx');
const NX_BIN = join(NX_PACKAGE, JSON.parse(readFileSync(join(NX_PACKAGE, 'package.json'), 'utf8')).bin.nx);

export const NX_ENV = {
  NX_NO_CLOUD: 'true',
  NX_USE_LOCAL: 'true',
  NX_SKIP_VSCODE_EXTENSION_INSTALL: 'true',
  NX_TUI: 'false',
  NX_INTERACTIVE: 'false',
  NX_DAEMON: process.env.TEST_NX_DAEMON ?? 'false',
  // By default Nx starts a process for each plugin, which doubles the time of a small run. CI's run with the daemon
  // keeps that default, and so do the tests that ask for ISOLATED_PLUGINS.
  NX_ISOLATE_PLUGINS: process.env.TEST_NX_DAEMON ?? 'false',
};

export const ISOLATED_PLUGINS = { NX_ISOLATE_PLUGINS: 'true' };

export const OFFLINE_NX_JSON = { neverConnectToCloud: true, analytics: false, cacheDirectory: '.nx/cache' };

export const NX_JSON = {
  ...OFFLINE_NX_JSON,
  plugins: ['verigraph'],
  targetDefaults: { 'verigraph:check': {}, 'verigraph:verify': {} },
};

/** Links Nx and this package into a folder, such as a second clone. */
export function linkPackages(workspace) {
  const links = {
    nx: NX_PACKAGE,
    verigraph: PROJECT_ROOT,
    '.bin/verigraph': '../verigraph/dist/verigraph.cjs',
  };
  for (const [name, target] of Object.entries(links)) {
    mkdirSync(dirname(workspace.path('node_modules', name)), { recursive: true });
    symlinkSync(target, workspace.path('node_modules', name));
  }
  return workspace;
}

/** A committed Nx workspace with the plugin registered. `files` adds to it or replaces its files. */
export function nxWorkspace(files = {}, workspace = folder()) {
  workspace.write({
    'package.json': { name: 'host', private: true },
    'nx.json': NX_JSON,
    'verigraph.json': {},
    '.gitignore': 'node_modules\n.nx\n.verigraph/out\ndist\n',
    ...files,
  });
  return linkPackages(workspace).commit('start');
}

const daemonsToStop = new WeakSet();

/**
 * Starting Nx is slow, so this plays one story in one folder before the tests of a `describe` block. The returned
 * object then holds what the story returned, for each test to assert its part.
 */
export function sharedStory(story) {
  const observed = {};
  let workspace;
  beforeAll(async () => {
    workspace = new Folder();
    daemonsToStop.add(workspace);
    Object.assign(observed, await story(workspace));
  });
  afterAll(async () => {
    if (NX_ENV.NX_DAEMON === 'true') await nx(workspace, ['daemon', '--stop']);
    workspace.dispose();
  });
  return observed;
}

/**
 * Runs real Nx, offline. Besides `exitCode` and `all`, it gives the ids of the tasks that `ran` and of those that came
 * from a cache, as `cached`.
 */
export async function nx(workspace, args, { env = {}, ...options } = {}) {
  const run = (words) =>
    execa(process.execPath, [NX_BIN, ...words], {
      cwd: workspace.root,
      env: cleanEnv({ ...NX_ENV, ...env }),
      extendEnv: false,
      reject: false,
      all: true,
      ...options,
    });
  if ({ ...NX_ENV, ...env }.NX_DAEMON === 'true' && !daemonsToStop.has(workspace)) {
    daemonsToStop.add(workspace);
    onTestFinished(async () => void (await run(['daemon', '--stop'])));
  }
  const record = '.nx/cache/run.json';
  if (workspace.has(record)) workspace.remove(record);
  const { exitCode, stdout, all } = await run(args);
  const tasks = workspace.has(record) ? JSON.parse(workspace.read(record)).tasks : [];
  const ids = (isWanted) =>
    tasks
      .filter(isWanted)
      .map((task) => task.taskId)
      .sort();
  return {
    // Before version 24, Nx exits 130 when a failure made it skip a task.
    exitCode: exitCode === 130 && all.includes('Failed tasks:') ? 1 : exitCode,
    stdout,
    all: stripVTControlCharacters(all),
    ran: ids((task) => task.cacheStatus === 'cache-miss'),
    cached: ids((task) => task.cacheStatus !== 'cache-miss'),
  };
}
