// What running the test command must never lose or leak.
import { readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { folder, repository } from '../../../libs/test-support/folder.ts';
import { verify } from '../../api/verify.ts';
import { cleanEnv, verigraph } from '../support/cli.ts';
import { jsonl, judge, junit } from './project.ts';

const SPEC = { 'a-test-cases.md': '| UT-S01-01 | adds |\n| UT-S01-02 | subtracts |' };
const BOTH = junit('UT-S01-01', 'UT-S01-02');
const configured = (gate, files = {}) => ({ ...SPEC, 'verigraph.json': { gate }, ...files });
const PATIENT = { timeout: 60_000 };

test.for(['off', 'auto'])(
  'what a pattern matches and the command does not write is kept, unjudged (sandbox %s)',
  async (sandbox) => {
    const command = 'cat test/fixtures/junit.xml site/junit.xml && cp new.txt junit.xml';
    const project = repository(
      configured(
        { results: '**/junit.xml', command, sandbox },
        { 'test/fixtures/junit.xml': junit('sample: fail'), 'site/junit.xml': BOTH, 'new.txt': junit('UT-S01-01') },
      ),
    );
    const others = {
      'test/fixtures/junit.xml': junit('edited: fail'),
      'site/junit.xml': `${BOTH}\n`,
      'e2e/junit.xml': BOTH,
    };
    project.write({ ...others, 'junit.xml': BOTH });
    expect(await judge(project)).toMatchObject({ uncovered_cases: ['UT-S01-02'], failed_cases: [] });
    for (const [file, text] of Object.entries(others)) expect(project.read(file)).toBe(text);
    expect(readdirSync(project.root).filter((name) => name.includes('verigraph-old'))).toEqual([]);
  },
);

test('a command that passes and writes nothing is an error, and the old results are kept', async () => {
  const project = folder(configured({ results: 'junit.xml', command: 'test ! -e junit.xml' }, { 'junit.xml': BOTH }));
  await expect(judge(project)).rejects.toMatchObject({ code: 'NO_TEST_RESULTS' });
  expect(project.read('junit.xml')).toBe(BOTH);
});

test('a link to the results stays a link', async () => {
  const command = `echo '${jsonl('UT-S01-01').trim()}' >> r.jsonl`;
  const project = folder(configured({ results: 'r.jsonl', command }, { 'kept/r.jsonl': jsonl('UT-S01-02') }));
  symlinkSync('kept/r.jsonl', project.path('r.jsonl'));
  expect((await judge(project)).uncovered_cases).toEqual(['UT-S01-02']);
  expect(project.read('kept/r.jsonl')).toBe(jsonl('UT-S01-01'));
});

test.for([
  ['gate', 'SIGINT'],
  ['verify --kind gate', 'SIGINT'],
  ['verify --kind gate', 'SIGKILL'],
])('%s puts the old results back after %s', async ([command, signal]) => {
  const gate = { results: 'junit.xml', command: 'echo "<testsuite>" > junit.xml; touch started; tail -f /dev/null' };
  const project = folder(configured(gate, { 'junit.xml': BOTH }));
  const running = verigraph(project, command.split(' '));
  await vi.waitUntil(() => project.has('started'), PATIENT);
  running.kill(signal);
  await running;
  // After a kill it is another process that does this.
  if (signal === 'SIGKILL') await vi.waitUntil(() => !project.has('.junit.xml.verigraph-old'), PATIENT);
  expect(project.read('junit.xml')).toBe(BOTH);
});

test('results that a power cut left set aside come back with the next run', async () => {
  const project = folder(configured({ results: 'out', command: 'false' }, { 'out/a/.junit.xml.verigraph-old': BOTH }));
  await judge(project);
  expect(project.read('out/a/junit.xml')).toBe(BOTH);
});

test('two gates at once each judge their own results', async () => {
  const command = `mkdir running && echo '${jsonl('UT-S01-01').trim()}' >> r.jsonl && printf "$SECOND" >> r.jsonl && rmdir running`;
  const project = folder(configured({ results: 'r.jsonl', command }));
  const runs = ['fail', 'pass'].map((status) => judge(project, { env: { SECOND: jsonl(`UT-S01-02 ${status}`) } }));
  expect((await Promise.all(runs)).map(({ gate }) => gate.reason)).toEqual(['failed_cases', null]);
});

test("the command gets the cache's tokens only when the configuration names them", async () => {
  const env = { NX_SELF_HOSTED_REMOTE_CACHE_ACCESS_TOKEN: 'one', VERIGRAPH_CACHE_WRITE_TOKEN: 'two' };
  const command = 'echo "$NX_SELF_HOSTED_REMOTE_CACHE_ACCESS_TOKEN,$VERIGRAPH_CACHE_WRITE_TOKEN" > seen';
  const project = folder(configured({ results: 'r.jsonl', command, env: ['VERIGRAPH_CACHE_WRITE_TOKEN'] }));
  await judge(project, { env });
  expect(project.read('seen')).toBe(',two\n');
});

test.for([
  [
    'junit.xml',
    '<testsuite><testcase name="UT-S01-01"><failure>%s</failure></testcase><testcase name="f[%s]"><error/></testcase></testsuite>',
  ],
  ['r.jsonl', '{"id":"UT-S01-01","status":"fail","error":"%s"}\\n{"id":"UT-S01-02","status":"%s"}'],
])('no secret in the output or in %s is stored', async ([results, template]) => {
  const secret = 'canary7d41c0b9e2f35a68';
  const command = `printf '${template}' "$API_TOKEN" "$API_TOKEN" | tee ${results}; exit 1`;
  const project = repository(configured({ results, command }));
  await verify({ root: project.root, env: cleanEnv({ API_TOKEN: secret }), kinds: ['gate'], jobs: 0 });
  const out = project.path('.verigraph/out');
  const files = readdirSync(out, { recursive: true }).filter((name) => /\.(?:json|md)$/.test(name));
  const stored = files.map((name) => readFileSync(join(out, name), 'utf8')).join('\n');
  expect([project.read(results).includes(secret), stored.includes(secret), stored.includes('***')]).toEqual([
    true,
    false,
    true,
  ]);
});

test('a failure that a pass follows is a retry only when the gate saw its command succeed', async () => {
  const files = { 'gradle.txt': junit('UT-S01-01: fail', 'UT-S01-01', 'UT-S01-02') };
  const reasonWith = async (command) =>
    (await judge(folder(configured({ results: command ? 'junit.xml' : 'gradle.txt', command }, files)))).gate.reason;
  const commands = ['cp gradle.txt junit.xml', 'cp gradle.txt junit.xml; exit 1', undefined];
  expect(await Promise.all(commands.map(reasonWith))).toEqual([null, 'failed_cases', 'failed_cases']);
});
