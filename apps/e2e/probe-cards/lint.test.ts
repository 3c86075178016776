import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { lintCardContract, lintCardYaml } from '../../api/probe-cards.ts';
import { verigraph, verigraphJson } from '../support/cli.ts';
import { folder } from '../../../libs/test-support/folder.ts';
import { CARD, PROBE_KIT_CARD, project, runIn } from './support.ts';

async function yamlHits(text, strictEscapes = false) {
  const { files } = await lintCardYaml({ dir: folder({ 'a.yml': text }).root, strictEscapes });
  return files.flatMap(({ hits }) => hits.map(({ line, col, esc }) => [line, col, esc]));
}

const lint = (place) => lintCardContract({ cards: place.path('probes'), toys: place.path('toys') });
const brief = ({ hits }) => hits.map(({ check, field }) => `${check} ${field}`);

test.each([
  ['a: 1\nb: "C:\\work"\n', [[2, 7, 'w']]],
  ['a: "\\u12"\n', [[1, 5, 'u']]],
  ['a: 1\na: 2\n', [[2, 1, undefined]]],
  ['a:\n\tb: 1\n', [[2, 1, undefined]]],
  ['a: "open', [[1, 9, undefined]]],
  ['', [[1, 1, undefined]]],
  [Buffer.from('a: 1\nb: \xe9', 'latin1'), [[2, 1, undefined]]],
  ['a: C:\\work # "\\w"\nb: \'C:\\work\'\nc: |\n  "\\w"\nd: "one \\\n  two\\n"\n', []],
])('lint-yaml on %j', async (text, hits) => {
  expect(await yamlHits(text)).toEqual(hits);
});

test('--strict-escapes reports legal escapes that cannot be seen, and no others', async () => {
  expect(await yamlHits('a: "C:\\bin\\\\new \\" \\u00e9 \\t"\nb: C:\\new\n', true)).toEqual([
    [1, 7, 'b'],
    [1, 27, 't'],
  ]);
});

test("lint-yaml keeps card-yaml-lint's JSON and exit codes", async () => {
  const place = folder({ 'cards/a.yaml': 'a: "x\\ty"\n', 'cards/gates/b.yaml': '[', 'empty/a.txt': '' });
  expect((await verigraph(place, ['probe', 'lint-yaml', '--quiet'])).exitCode).toBe(0);
  const { exitCode, json } = await verigraphJson(place, ['probe', 'lint-yaml', '--dir=cards', '--strict-escapes']);
  const hits = [{ line: 1, col: 6, esc: 't', text: 'a: "x\\ty"', strict: true }];
  expect([exitCode, json]).toMatchObject([
    1,
    { dir: 'cards', scanned: 1, hits: 1, strict: 1, files: [{ file: 'a.yaml', hits }] },
  ]);
  expect((await verigraph(place, ['probe', 'lint-yaml', '-d', 'empty'])).exitCode).toBe(2);
});

test('lint-contract accepts both formats, and says what it did not check', async () => {
  const place = project({}, { 'probes/old.yaml': PROBE_KIT_CARD });
  const { exitCode, json } = await verigraphJson(place, ['probe', 'lint-contract', '--cards', 'probes']);
  expect([exitCode, json.cards_read, json.hits]).toEqual([0, 2, []]);
  expect(json.checks[5]).toMatchObject({ id: 6, status: 'partial', parts: [{ status: 'skipped' }, { status: 'ok' }] });
  expect(json.not_checked.map(({ rule }) => rule)).toEqual(['§6-4', '§6-6', '§6-8', '§6-9', '§6-12']);
  expect(await lint(place)).toMatchObject({ hits: [], totals: { checks_skipped: 0 } });
});

test.each([
  [{ verify: [] }, ['1 verify', '3 verify', '8 verify']],
  [{ expect: { sound: { exit: 0 }, flawed: { exit: 0 } } }, ['2 expect']],
  [{ verify: CARD.verify.slice(1) }, ['3 verify']],
  [{ evidence: 'It happened.' }, ['4 evidence']],
  [{ setup: 'npm  install left-pad' }, ['5 setup']],
  [{ setup: '# no curl here\necho https://example.com > notes.txt' }, []],
  [{ verify: [CARD.verify[0], { ...CARD.verify[1], ref: 'toys/absent.sh' }] }, ['6 verify']],
  [{ run: 'grep BAD notes.txt' }, ['6 run']],
  [{ inject: '# later' }, ['7 inject']],
  [{ truth: 'echo "open' }, ['7 truth']],
  [{ title: undefined, catches: ['other'], extra: 1 }, ['8 title', '8 catches', '8 extra']],
  [{ 'verigraph-card': undefined }, ['8 verigraph-card']],
  [{ proof: 'true' }, ['10 proof']],
])('lint-contract on %j', async (changes, hits) => {
  expect(brief(await lint(project(changes)))).toEqual(hits);
});

test.each([
  ['observed: "exit=0"', 'observed: 未实测', ['1 verify']],
  ['  漏 = 0\n', '', ['2 expect']],
  ['# 自证', '\n  node get.js https://example.com', ['5 inject']],
  ['node <tmp>/toys/loop.sh', 'node <tmp>/toys/grep.sh', ['6 run']],
  ['verdict: 漏', 'verdict: 也许', ['8 verify']],
  ['severity: high\n', '', ['8 severity']],
  ['p99-old-style', 'last-line', ['9 id']],
])("lint-contract on probe-kit's card with %j as %j", async (from, to, hits) => {
  expect(brief(await lint(project({}, { 'probes/old.yaml': PROBE_KIT_CARD.replace(from, to) })))).toEqual(hits);
});

test('an unreadable card is a read error, and the others are still checked', async () => {
  const result = await lint(project({}, { 'probes/a.yaml': 'id: a\nid: b\n', 'probes/b.yaml': 'just text' }));
  expect(result).toMatchObject({
    cards_read: 1,
    read_errors: [{ file: 'a.yaml', line: 2 }, { file: 'b.yaml' }],
    exit_code: 1,
  });
});

test('a card saved with a BOM, as UTF-16, with CRLF or as .YML runs the same', async () => {
  const text = stringify({ ...CARD, setup: '# 干净\necho fine > notes.txt\n' });
  const place = project(
    {},
    {
      'probes/a.yaml': `\uFEFF${text}`,
      'probes/b.YML': `\n\n${text}`.replaceAll('\n', '\r\n'),
      'probes/c.yaml': Buffer.from(`\uFEFF${text}`, 'utf16le'),
    },
  );
  expect(await runIn(place)).toMatchObject({ cards: 4, match: 8 });
});
