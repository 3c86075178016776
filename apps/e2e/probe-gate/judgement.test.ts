import { describe, expect, it } from 'vitest';
import { folder, repository } from '../../../libs/test-support/folder.ts';
import { ADD, NODE_PROJECT, ONE_FAULT, nodeTest, probe } from './projects.ts';

describe('what a test gate is credited with', () => {
  it('warns of what node --test lets through by default, and passes', async () => {
    const { statuses, exitCode } = await probe(repository(NODE_PROJECT), 'test', 'node --test', { faults: 'all' });
    expect(statuses).toEqual({
      'failing-test': 'caught',
      'nested-test': 'caught',
      'test-in-each-package': 'not-applicable',
      'all-tests-skipped': 'missed',
      'no-tests': 'missed',
      'throws-on-load': 'caught',
      'early-exit': 'missed',
      'focused-test': 'caught',
      'stale-build': 'caught',
      'failing-tool': 'caught',
    });
    expect(exitCode).toBe(0);
  });

  it.each([
    ['prints nothing', 'node --test >/dev/null 2>&1', 'caught', 0],
    ['always fails', 'exit 1', 'inconclusive', 2],
    ['checks nothing', 'echo ok', 'missed', 1],
    ['fails on the text of the fault without running it', '! grep -rl "throw new" test', 'inconclusive', 2],
    ['refuses any new file', 'node --test || true; test "$(ls test | wc -l)" -eq 1', 'false-alarm', 2],
    ['fails from its second run on', 'node --test || true; mkdir "$ELSEWHERE/once"', 'inconclusive', 2],
    [
      'needs a tree without its own output',
      'mkdir out && echo >>src/add.js && test "$(wc -l <src/add.js)" -eq 2 && node --test',
      'caught',
      0,
    ],
    ['finds its tests with git', 'git ls-files "*.test.js" | xargs node --test', 'caught', 0],
    ['also wants a clean tree', 'node --test && test -z "$(git status --porcelain)"', 'caught', 0],
    [
      'lints first',
      'for f in $(grep -rl Object test); do grep -q eslint-disable $f || exit 1; done; node --test',
      'caught',
      0,
    ],
  ])('a gate that %s', async (_, command, status, code) => {
    const env = { ELSEWHERE: folder().root };
    const { statuses, exitCode } = await probe(repository(NODE_PROJECT), 'test', command, { ...ONE_FAULT, env });
    expect([statuses['failing-test'], exitCode]).toEqual([status, code]);
  });

  it('fails a gate that caught nothing, though each miss alone would be advice', async () => {
    const { statuses, exitCode } = await probe(folder(NODE_PROJECT), 'test', 'node --test', { faults: ['no-tests'] });
    expect([statuses, exitCode]).toEqual([{ 'no-tests': 'missed' }, 1]);
  });

  it("masks secrets in a gate's output, and keeps the cache's token from it", async () => {
    const env = { DEPLOY_TOKEN: 'not-a-real-token', NX_SELF_HOSTED_REMOTE_CACHE_ACCESS_TOKEN: 'not-real-either' };
    const command = 'echo "$DEPLOY_TOKEN [${NX_SELF_HOSTED_REMOTE_CACHE_ACCESS_TOKEN+set}]"; exit 1';
    expect((await probe(folder(NODE_PROJECT), 'test', command, { env })).said).toContain('*** []');
  });

  it('does not take a hang for a catch', async () => {
    const command = 'if ls test/verigraph*; then tail -f /dev/null; fi';
    const { statuses, said } = await probe(folder(NODE_PROJECT), 'test', command, { ...ONE_FAULT, timeoutSeconds: 2 });
    expect([statuses['failing-test'], said]).toEqual(['inconclusive', expect.stringContaining('timed out')]);
  });

  it('voids an experiment whose fault cannot be planted', async () => {
    const project = folder({ ...NODE_PROJECT, 'test/verigraph': 'a file where the folder would go' });
    const { statuses, exitCode } = await probe(project, 'test', 'node --test test/*.js', { faults: ['nested-test'] });
    expect([statuses['nested-test'], exitCode]).toEqual(['void', 2]);
  });

  it('does not pass a gate to which no fault applies', async () => {
    const { statuses, exitCode, said } = await probe(folder({ 'lib.rs': '' }), 'test', 'grep -c "" lib.rs; true');
    expect(new Set(Object.values(statuses))).toEqual(new Set(['not-applicable']));
    expect([exitCode, said]).toEqual([2, expect.stringContaining('is unproven')]);
  });

  it('blames no gate for another language, a fixture, or a suite that has its own command', async () => {
    const project = folder({
      ...NODE_PROJECT,
      'run.sh': 'exec "$(echo node)" --test $(find test -name "*.js")',
      'tools/test_tool.py': 'def test_tool(): pass\n',
      'slow/a.test.js': nodeTest(),
      'slow/b.test.js': nodeTest(),
      'fixtures/app/package.json': {},
      'fixtures/app/a.test.js': nodeTest(),
    });
    const { statuses, exitCode } = await probe(project, 'test', 'sh run.sh');
    expect([Object.values(statuses), exitCode]).toEqual([['caught', 'caught', 'not-applicable'], 0]);
  });

  const packages = (names) =>
    Object.fromEntries(
      names.flatMap((name) => [
        [`packages/${name}/package.json`, { name, type: 'module' }],
        [`packages/${name}/add.js`, ADD],
        [`packages/${name}/add.test.js`, nodeTest('./add.js')],
      ]),
    );

  it.each([
    ['is forgotten', 'node --test packages/b/*.test.js', /packages\/a\/.*leaves this package out/],
    [
      'loses its status',
      'node --test packages/a/*.test.js; node --test packages/b/*.test.js',
      /packages\/a\/.*only the last/,
    ],
  ])('names the package that %s', async (_, command, cause) => {
    const { rows, exitCode } = await probe(folder(packages(['a', 'b'])), 'test', command, {
      faults: ['test-in-each-package'],
    });
    expect([rows[0].message.split('\n'), exitCode]).toEqual([[expect.stringMatching(cause)], 1]);
  });

  it('never lets one package cover for another whose status is lost, however many there are', async () => {
    const names = [...'abcdefghijklmz'];
    // A stand-in for a test runner, which is far quicker to start. It prints what a failing test would.
    const run = (glob) => `! grep -ho "probe [0-9a-f]*', .* {" ${glob} | sed 's/probe/planted failure/' | grep .`;
    const command = `${run('packages/z/*.js')}; ${run('packages/[a-m]/*.js')}`;
    const { rows, exitCode } = await probe(folder(packages(names)), 'test', command, {
      faults: ['test-in-each-package'],
    });
    expect([rows[0].message.split('\n'), exitCode]).toEqual([[expect.stringContaining('packages/z/')], 1]);
  });

  it('needs three runs of a plain test gate for the quick set, however many packages it has', async () => {
    const { statuses, run } = await probe(folder(packages(['a', 'b', 'c'])), 'test', 'node --test');
    expect(Object.values(statuses)).toEqual(['caught', 'caught', 'caught']);
    expect(run.results[0].examined['runs of a gate']).toBe(3);
  });

  it('leaves out what "files" and "cwd" leave out, and passes only the variables in "env"', async () => {
    const command = 'test "$WANTED$OTHER" = yes && node --test';
    const gates = {
      narrow: { kind: 'test', command: 'node --test packages/b/*.test.js', files: ['!packages/a'] },
      inside: { kind: 'test', command, cwd: 'packages/b', env: ['WANTED'] },
    };
    for (const gate of Object.values(gates)) gate.faults = ['failing-test', 'test-in-each-package'];
    const project = folder({ ...packages(['a', 'b']), 'verigraph.json': { probe: { gates } } });
    const { rows } = await probe(project, undefined, undefined, { env: { WANTED: 'yes', OTHER: 'leaked' } });
    expect(rows.map((row) => row.status)).toEqual(['caught', 'not-applicable', 'caught', 'not-applicable']);
  });

  it('sees tests that run old build output', async () => {
    const project = repository({ ...NODE_PROJECT, 'dist/add.js': ADD, 'test/add.test.js': nodeTest('../dist/add.js') });
    const stale = async (command) => (await probe(project, 'test', command, { faults: ['stale-build'] })).statuses;
    expect(await stale('node --test')).toEqual({ 'stale-build': 'missed' });
    expect(await stale('cp src/add.js dist && node --test')).toEqual({ 'stale-build': 'caught' });
  });

  it.each([
    [
      'CommonJS',
      { 'test/a-test.js': "const test = require('node:test');\ntest('a', () => {});\n" },
      'node --test test/*-test.js',
    ],
    ['plain scripts', { 'test/a.js': "require('assert').ok(true);\n" }, 'for f in test/*.js; do node $f || exit; done'],
    [
      'a path with spaces',
      { 'my 测试/a.spec.mjs': "import test from 'node:test';\ntest('a');\n" },
      'node --test my*/*.spec.mjs',
    ],
  ])('writes a test that suits %s', async (_, files, command) => {
    expect((await probe(folder(files), 'test', command, ONE_FAULT)).statuses).toEqual({ 'failing-test': 'caught' });
  });
});

describe('other kinds of gate', () => {
  const CHECK_EACH = 'for f in "$@"; do node --check "$f" || failed=1; done; exit ${failed:-0}';

  it('finds the one folder among many that a linter leaves out', async () => {
    const names = Array.from({ length: 16 }, (_, index) => `part${index + 10}`);
    const project = folder(Object.fromEntries(names.map((name) => [`${name}/a.js`, 'let a;\n'])));
    const command = '! grep -r "= =" --exclude-dir=part24 --exclude-dir=.git .';
    const { rows, run } = await probe(project, 'lint', command, { faults: ['syntax-error'] });
    expect(rows[0].message.split('\n')).toEqual([expect.stringContaining('missed syntax-error (part24/')]);
    expect(run.results[0].examined['planted faults']).toBe(16);
  });

  it.each([
    ['git ls-files -z "*.js" | xargs -0 sh check.sh', 'caught'],
    ['git -c core.quotePath=true ls-files | grep "\\.js$" | xargs sh check.sh', 'missed'],
  ])('an awkward name under %s is %s', async (command, status) => {
    const project = repository({ 'check.sh': CHECK_EACH, 'src/a.js': 'let a;\n' });
    const { statuses } = await probe(project, 'lint', command, { faults: ['awkward-name'] });
    expect(statuses).toEqual({ 'syntax-error': 'caught', 'awkward-name': status });
  });

  it.each([
    ['! grep -rn debugger src', ['not-applicable', 'caught'], 0],
    ['! grep -rn FIXME src', ['not-applicable', 'not-applicable'], 2],
    ['grep -rn debugger src || true', ['not-applicable', 'missed'], 1],
    ['echo linted', ['missed', 'not-applicable'], 1],
  ])('expects a syntax error of a linter, but not of a search: %s', async (command, expected, code) => {
    const { statuses, exitCode } = await probe(folder(NODE_PROJECT), 'lint', command);
    expect([Object.values(statuses), exitCode]).toEqual([expected, code]);
  });

  it('sees a broken tool taken for a clean result', async () => {
    const { said, exitCode } = await probe(folder(NODE_PROJECT), 'lint', '! grep -r debugger src', {
      faults: ['failing-tool'],
    });
    expect(said.match(/grep exiting \d+/g)).toEqual(['grep exiting 2', 'grep exiting 127']);
    expect(exitCode).toBe(1);
  });

  it('breaks the tool inside a package script, not the package manager', async () => {
    const project = folder({
      ...NODE_PROJECT,
      'package.json': { type: 'module', scripts: { test: 'node --test || true' } },
    });
    const { said } = await probe(project, 'test', 'npm test', { faults: ['failing-tool'] });
    expect(said.match(/node exiting \d+/g)).toHaveLength(3);
  });

  it.each([
    ['git grep -E "ghp_[A-Za-z0-9]{36}"', ['caught', 'caught', 'missed', 'caught', 'missed'], 0],
    ['git log -p | grep -E "ghp_[A-Za-z0-9]{36}"', ['caught', 'caught', 'caught', 'missed', 'missed'], 0],
    ['grep -r ghp_ src', ['missed', 'missed', 'missed', 'missed', 'missed'], 1],
  ])('tells which states of a secret %s scans', async (search, expected, code) => {
    const command = `${search}; test $? = 1`;
    const faults = ['secret', 'committed-secret', 'deleted-secret', 'staged-secret', 'untracked-secret'];
    const { statuses, exitCode, run } = await probe(repository(NODE_PROJECT), 'secrets', command, { faults });
    expect([faults.map((fault) => statuses[fault]), exitCode]).toEqual([expected, code]);
    expect(JSON.stringify(run)).not.toMatch(/ghp_\w{36}/);
  });
});
