import { describe, expect, it } from 'vitest';
import { verigraph, verigraphJson } from '../support/cli.ts';
import { folder, repository } from '../../../libs/test-support/folder.ts';
import { nx, nxWorkspace } from '../support/nx.ts';
import { NODE_PROJECT } from './projects.ts';

const gate = (command, more = {}) => ({ kind: 'test', command, faults: ['failing-test'], ...more });
const configured = (gates) => ({ ...NODE_PROJECT, 'verigraph.json': { probe: { gates } } });

describe('verigraph probe gate', () => {
  it.each([
    ['node --test', 0, 'caught', /The gate failed for this fault/],
    ['node --test || true', 1, 'missed', /throws the exit status away/],
    ['node --test | tee log', 1, 'missed', /pipeline exits with its last command's status/],
    ['node --test test/add.test.js', 1, 'missed', /names its files one by one/],
  ])('%s exits %i: %s', async (command, code, status, cause) => {
    const project = repository(NODE_PROJECT);
    const { exitCode, json } = await verigraphJson(project, ['probe', 'gate', '--kind', 'test', '--command', command]);
    expect(json.results).toMatchObject([
      {
        id: 'test:failing-test',
        number: 1,
        status,
        level: code ? 'error' : 'ok',
        message: expect.stringMatching(cause),
      },
      { id: 'test:nested-test', number: 2, status },
      { id: 'test:test-in-each-package', status: 'not-applicable', level: 'info' },
    ]);
    expect(exitCode).toBe(code);
    expect(project.git('status', '--porcelain', '--ignored')).toBe('');
  });

  it('prints a table of faults by gates, then the cause and the remedy', async () => {
    const project = repository(configured({ sound: gate('node --test'), lax: gate('node --test; echo done') }));
    const { exitCode, stdout } = await verigraph(project, ['probe', 'gate']);
    expect(stdout).toMatch(/^ {3}fault +sound +lax\n 1 failing-test +✓ caught +✖ missed\n/);
    expect(stdout).toMatch(/only the last one decides the exit status.*\n {4}→ Join them with "&&"/);
    expect(exitCode).toBe(1);
    expect((await verigraph(project, ['probe', 'gate', 'sound'])).exitCode).toBe(0);
  });

  it('suggests gates where none is configured, runs none, and does not pass', async () => {
    const project = folder({
      'package.json': { scripts: { test: 'touch ran', 'type-check': 'tsc', 'test:format': 'prettier -c .' } },
      'pnpm-lock.yaml': '',
      'go.mod': 'module example.com/small\n',
      'pyproject.toml': '[tool.mypy]\n',
    });
    const { exitCode, json } = await verigraphJson(project, ['probe', 'gate']);
    expect(json.suggestions.map(({ name, command }) => `${name}: ${command}`)).toEqual([
      'test: pnpm run test',
      'format: pnpm run test:format',
      'types: pnpm run type-check',
      'types-python: mypy .',
      'test-go: go test ./...',
      'lint: go vet ./...',
    ]);
    expect([exitCode, project.has('ran')]).toEqual([2, false]);
  });

  it.each([
    [['tests'], 'Did you mean "test"?'],
    [['--command', 'true'], '--command needs --kind'],
    [['--kind', 'lint'], 'No lint gate is configured'],
    [['--fault', 'failing-tset'], 'Did you mean "failing-test"?'],
  ])('refuses %j', async (args, message) => {
    const { exitCode, all } = await verigraph(folder(configured({ test: gate('true') })), ['probe', 'gate', ...args]);
    expect([exitCode, all]).toEqual([2, expect.stringContaining(message)]);
  });

  it('passes a miss that the baseline holds, and no other', async () => {
    const project = repository(NODE_PROJECT);
    const configure = (command) => project.write(configured({ test: gate(command, { faults: 'quick' }) }));
    configure('node --test test/*.js');
    expect((await verigraph(project, ['baseline', 'init'])).exitCode).toBe(0);
    const accepted = await verigraphJson(project, ['probe', 'gate']);
    expect(accepted.json.results[1]).toMatchObject({ status: 'missed', level: 'info', accepted: true });
    expect(accepted.exitCode).toBe(0);
    // Advice that only a wider run brings up stays advice.
    const wider = await verigraphJson(project, ['probe', 'gate', '--fault', 'failing-test,early-exit']);
    expect([wider.exitCode, wider.json.results[1].level]).toEqual([0, 'warn']);

    configure('node --test test/*.js || true');
    expect((await verigraph(project, ['probe', 'gate'])).exitCode).toBe(1);
    expect((await verigraph(project, ['baseline', 'accept', '--reason', 'Until the suite is steady'])).exitCode).toBe(
      0,
    );
    expect((await verigraph(project, ['probe', 'gate'])).exitCode).toBe(0);
  });

  it('is part of verify only when asked for, and stores no path of the machine', async () => {
    const project = repository(configured({ asked: gate('pwd; false', { verify: true }), other: gate('true') }));
    const { json, exitCode } = await verigraphJson(project, ['verify', '--kind', 'probe']);
    expect(json.checks).toMatchObject([{ id: 'probe:gate:asked', status: 'could-not-run' }]);
    expect(json.results).toMatchObject([{ actual: '.' }]);
    expect(exitCode).toBe(2);
  });

  it('is a cached Nx target that runs again after any edit', async () => {
    const workspace = nxWorkspace(configured({ test: gate('npm test') }));
    const run = () => nx(workspace, ['run-many', '-t', 'probe']);
    expect(await run()).toMatchObject({ exitCode: 0, ran: [expect.stringContaining('gate')] });
    expect(await run()).toMatchObject({ exitCode: 0, ran: [] });
    workspace.write({ 'package.json': { type: 'module', scripts: { test: 'node --test || true' } } });
    expect(await run()).toMatchObject({ exitCode: 1, all: expect.stringContaining('missed failing-test') });
  });
});
