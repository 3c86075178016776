import { execa } from 'execa';
import { symlinkSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { onTestFinished } from 'vitest';
import { serveCache } from '../../api/cache.ts';
import { cleanEnv, verigraph } from '../support/cli.ts';
import { example } from '../support/documents.ts';
import { folder } from '../../../libs/test-support/folder.ts';
import { NX_ENV, linkPackages, nxWorkspace } from '../support/nx.ts';

export const TOKENS = {
  VERIGRAPH_CACHE_READ_TOKEN: 'reader-0123456789',
  VERIGRAPH_CACHE_WRITE_TOKEN: 'writer-0123456789',
};

/** `takeAnswers` gives the kinds of answer since it was last called, such as "GET 404". */
export async function cacheServer() {
  const lines = [];
  const server = await serveCache({ dir: folder().root, port: 0, env: TOKENS, log: (line) => lines.push(line) });
  onTestFinished(() => server.close());
  const answerOf = (line) => /(GET|PUT) (\d{3})/.exec(line).slice(1).join(' ');
  return { url: server.url, takeAnswers: () => [...new Set(lines.splice(0).map(answerOf))].sort() };
}

/** An Nx repository whose checks pass. One document reads a variable, which `nx affected` cannot see. */
export async function adopted(files = {}) {
  const origin = nxWorkspace({
    'package.json': { name: 'shop', private: true, devDependencies: { verigraph: '*' } },
    'docs/a.md': example('echo a', 'a'),
    'docs/b.md': example('echo b', 'b'),
    'docs/variable.md': example('echo c', 'c', { env: ['SHOP_REGION'] }),
    ...files,
  });
  await verigraph(origin, ['baseline', 'init']);
  return origin.commit();
}

/** A clone with one commit more than `origin/main`. */
export function proposal(origin, files) {
  return checkout(origin).write(files).commit();
}

/** A fresh clone with its packages installed, as a CI machine has it. */
export function checkout(origin) {
  const clone = folder();
  clone.git('clone', '--quiet', origin.root, '.');
  linkPackages(clone);
  symlinkSync('../nx/dist/bin/nx.js', clone.path('node_modules/.bin/nx'));
  return clone;
}

export function shell(clone, script, env = {}) {
  // What npx would start, without the time that npm takes to load.
  const direct = script.replaceAll('npx --no -- ', 'node_modules/.bin/');
  return execa('bash', ['-e', '-c', direct], {
    cwd: clone.root,
    env: cleanEnv({ ...NX_ENV, CI: 'true', NO_COLOR: '1', ...env }),
    extendEnv: false,
    reject: false,
    all: true,
  });
}

/**
 * Runs a GitHub job's own scripts after its install step, as the runner would. The expressions that the workflow uses
 * mean the same in JavaScript.
 */
export async function runGithubJob(clone, job, { github, secrets = {}, vars = {} }) {
  const absentIsEmpty = (values) => new Proxy(values, { get: (target, key) => target[key] ?? '' });
  const scope = {
    github: { ...github, event: { merge_group: {}, pull_request: {}, ...github.event } },
    secrets: absentIsEmpty(secrets),
    vars: absentIsEmpty(vars),
    steps: { install: { outcome: 'success' } },
    cancelled: () => false,
    format: (text, value) => text.replace('{0}', value ?? ''),
  };
  const evaluate = (text) => runInNewContext(text.replace(/^\$\{\{|\}\}$/g, ''), scope);
  const variables = (env = {}) => Object.fromEntries(Object.entries(env).map(([name, text]) => [name, evaluate(text)]));
  scope.env = variables(job.env);

  const outside = folder({ summary: '' });
  const steps = {};
  const failed = [];
  for (const step of job.steps.slice(job.steps.findIndex(({ id }) => id === 'install') + 1)) {
    const condition = step.if ?? 'true';
    if (!step.run || !evaluate(condition) || (failed.length > 0 && !condition.includes('cancelled()'))) continue;
    const env = {
      ...scope.env,
      ...variables(step.env),
      GITHUB_STEP_SUMMARY: outside.path('summary'),
      GITHUB_EVENT_NAME: github.event_name,
    };
    const { exitCode, all } = await shell(clone, step.run, env);
    steps[step.name] = { env, output: all };
    if (exitCode !== 0) failed.push(step.name);
  }
  return { steps, failed, summary: outside.read('summary') };
}
