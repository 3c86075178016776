import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { probeGates } from '../../api/probe-gate.ts';
import { PROJECT_ROOT, cleanEnv } from '../support/cli.ts';

export const nodeTest = (source = '../src/add.js') => `import assert from 'node:assert';
import { test } from 'node:test';
import { add } from '${source}';

test('adds', () => assert.equal(add(1, 2), 3));
`;

export const ADD = 'export const add = (a, b) => a + b;\n';

export const NODE_PROJECT = {
  'package.json': { name: 'small', type: 'module', scripts: { test: 'node --test' } },
  '.gitignore': 'node_modules\ndist\n',
  'src/add.js': ADD,
  'test/add.test.js': nodeTest(),
};

/** Lends a project this repository's vitest, eslint, prettier and tsc. */
export function withTools(project) {
  symlinkSync(join(PROJECT_ROOT, 'node_modules'), project.path('node_modules'));
  return project;
}

/** Probes one command. Adds `statuses` by fault, and all that the findings say as `said`. */
export async function probe(project, kind, command, { env, ...options } = {}) {
  const report = await probeGates({ root: project.root, env: cleanEnv(env), jobs: 0, kind, command, ...options });
  const findings = report.run.results.flatMap((result) => result.findings);
  return {
    ...report,
    statuses: Object.fromEntries(report.rows.map((row) => [row.fault, row.status])),
    said: findings.flatMap(({ message, advice, actual }) => [message, advice, actual]).join('\n'),
  };
}

export const ONE_FAULT = { faults: ['failing-test'] };
