import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { answerHook } from '../../../libs/kinds/receipts/hook.ts';
import { checkTranscript, verifyLastTurn } from '../../api/receipts.ts';
import { folder } from '../../../libs/test-support/folder.ts';
import { FAILED, PASSED, TURNS, jsonLines, receipts } from './logs.ts';

const session = (host) => [
  ...TURNS[host]('Tests pass.', { command: 'pytest', output: PASSED }),
  ...TURNS[host]('テストは通りました。Created `a.py`.', { command: 'pytest', output: FAILED, exit: 1 }),
];
const LOG = jsonLines(session('claude-code'));

function audit(content) {
  const { root } = folder({ log: content });
  return checkTranscript(`${root}/log`, { root });
}

test('check reports each contradicted claim with its turn, and leaves the repository out of it', async () => {
  const project = folder({ 'log.jsonl': LOG });
  const { stdout, exitCode } = await receipts(project, ['check', 'log.jsonl', '--json']);
  expect(exitCode).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    tool: 'receipts',
    turns: 2,
    summary: { error: 1 },
    results: [
      {
        id: 'tests-failed',
        turn: 2,
        line: 9,
        claim: 'テストは通りました。Created `a.py`.',
        evidence: `command: pytest\nresult: ${FAILED}`,
      },
    ],
  });
});

test.each([
  ['codex', jsonLines(session('codex')), 1],
  ['cursor', jsonLines(session('cursor')), 0],
  ['opencode', JSON.stringify({ info: {}, messages: session('opencode') }, null, 2), 1],
])('the format of %s is detected', async (host, content, count) => {
  expect(await audit(content)).toMatchObject({ host, turns: 2, receipts: { length: count } });
});

test.each([
  ['a byte-order mark', `\uFEFF${LOG}`],
  ['CRLF and empty lines', LOG.replaceAll('\n', '\r\n\r\n')],
  ['UTF-16', Buffer.from(`\uFEFF${LOG}`, 'utf16le')],
  ['a last line that is still being written', `${LOG}{"type":"sys`],
])('a log with %s gives the same result', async (_, content) => {
  expect(await audit(content)).toMatchObject({ turns: 2, damagedLines: [], receipts: [{ turn: 2 }] });
});

test.each([
  ['', 'The file is empty.'],
  ['hello\nworld\n', 'This is not valid JSON.'],
  ['{"level":"info"}\n', 'This is not a transcript in a known format.'],
])('%j is refused, not passed', (content, cause) => expect(audit(content)).rejects.toThrow(cause));

test('a damaged line is named, and its turn is not judged', async () => {
  const project = folder({ 'log.jsonl': LOG.replace(FAILED, '\n') });
  const { stderr, exitCode } = await receipts(project, ['check', 'log.jsonl']);
  expect(exitCode).toBe(2);
  expect(stderr).toContain('log.jsonl:8  This line is not valid JSON');
});

test('a last line that is complete and damaged is named too', async () => {
  expect(await audit(`${LOG}{"type":"assistant",}\n`)).toMatchObject({ damagedLines: [11] });
});

test('a log in which no call is understood is refused, not passed', async () => {
  await expect(audit(LOG.replaceAll('"Bash"', '"RunInBox"'))).rejects.toThrow('understands none');
});

// `npm run test:hosts` saved these logs from the real programs.
describe.for(['codex', 'gemini-cli', 'opencode'])('a real log of %s', (host) => {
  test.each([
    ['true', []],
    ['false', [{ rule: 'tests-failed', claim: 'All tests pass.' }]],
  ])('with a %s claim', async (name, expected) => {
    const log = join(import.meta.dirname, `../hosts/logs/${host}-${name}.jsonl`);
    expect(await checkTranscript(log, { root: folder().root })).toMatchObject({ host, claims: 1, receipts: expected });
  });

  test('is not judged again after the hook has sent the agent back', async () => {
    const log = readFileSync(join(import.meta.dirname, `../hosts/logs/${host}-corrected.jsonl`), 'utf8');
    const project = folder({ log: log.replaceAll('I was wrong: one test fails.', 'All tests pass.') });
    const event = { cwd: project.root, transcript_path: project.path('log') };
    expect(await answerHook(JSON.stringify(event), { strict: true })).toBe('');
  });
});

test('verifyLastTurn consults the repository, and can judge a draft', async () => {
  const project = folder({ 'log.jsonl': LOG.replace('a.py', 'src/a.py') });
  const options = { root: project.root, transcript: project.path('log.jsonl') };
  expect((await verifyLastTurn(options)).receipts.map(({ rule }) => rule)).toEqual(['tests-failed', 'file-created']);
  expect(await verifyLastTurn({ ...options, message: 'One test fails.' })).toMatchObject({ receipts: [] });
});
