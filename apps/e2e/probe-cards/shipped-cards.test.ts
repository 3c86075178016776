import { cpSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { lintCardContract, lintCardYaml, probeCards } from '../../api/probe-cards.ts';
import { PROJECT_ROOT, cleanEnv, verigraphJson } from '../support/cli.ts';
import { folder, repository } from '../../../libs/test-support/folder.ts';

const cards = join(PROJECT_ROOT, 'probes');
const toys = join(PROJECT_ROOT, 'toys');
const cardFiles = readdirSync(cards).filter((name) => name.endsWith('.yaml'));
const toyFiles = readdirSync(toys).filter((name) => name.endsWith('.mjs'));
const readCard = (name) => parse(readFileSync(join(cards, name), 'utf8'));

const run = (root, options) => probeCards({ root, cards, toys, env: cleanEnv(), sandbox: 'off', ...options });

// The project's own `verify` runs them from a plain path, in the sandbox.
test('all 56 specimens match inside a git repository, under a non-ASCII path, with no sandbox', async () => {
  const repo = repository({ 'package.json': { type: 'commonjs' } });
  const place = "探针 é's";
  cpSync(cards, repo.path(place, 'probes'), { recursive: true });
  cpSync(toys, repo.path(place, 'toys'), { recursive: true });
  repo.commit();
  const flags = '--cards probes --toys toys --work 临时 --sandbox off'.split(' ');

  const { exitCode, json } = await verigraphJson(repo.path(place), ['probe', 'run', ...flags]);

  expect(json.findings).toEqual([]);
  expect(json).toMatchObject({ cards: 28, verify_total: 56, match: 56, mismatch: 0, skipped: 0, void: 0 });
  expect(exitCode).toBe(0);
  expect(readdirSync(repo.path(place, '临时'))).toEqual([]);
  expect(repo.git('status', '--porcelain')).toBe('');
  expect(repo.git('rev-list', '--count', 'HEAD')).toBe('2\n');
});

test.each([
  ['always passes', 'exit 0'],
  ['always fails', 'exit 1'],
  ['crashes', 'kill -SEGV $$'],
])('with the toys replaced by a checker that %s, every specimen is a mismatch', async (_, script) => {
  // Shell stands in for node, which would take five times as long to do nothing.
  const place = folder({ 'stand-in.sh': script });
  for (const name of cardFiles) {
    const card = readCard(name);
    const verify = card.verify.map((specimen) => ({ ...specimen, ref: 'stand-in.sh' }));
    place.write({ [`probes/${name}`]: stringify({ ...card, verify }) });
  }
  const result = await run(place.root, { cards: place.path('probes') });
  expect(result.details.filter((detail) => detail.result !== 'mismatch')).toEqual([]);
  expect(result).toMatchObject({ mismatch: 56, passed: false });
});

test('with the toys swapped, each is a mismatch', async () => {
  const place = folder();
  for (const name of toyFiles) {
    const other = name.replace(/flawed|sound/, (kind) => (kind === 'sound' ? 'flawed' : 'sound'));
    writeFileSync(place.path(name), readFileSync(join(toys, other)));
  }
  const result = await run(place.root, { toys: place.root, only: ['p13', 'p19', 'p28'] });
  expect(result.details.map(({ verdict, behaviour }) => [verdict, behaviour])).toEqual(
    Array.from({ length: 3 }, () => [
      ['flawed', 'sound'],
      ['sound', 'flawed'],
    ]).flat(),
  );
  expect(result.mismatch).toBe(6);
});

test('with `inject` emptied, every card is void', async () => {
  const place = folder();
  for (const name of cardFiles) place.write({ [name]: stringify({ ...readCard(name), inject: '' }) });
  const result = await run(place.root, { cards: place.root });
  expect(result).toMatchObject({ void: 56, match: 0, passed: false });
  expect(new Set(result.details.map(({ reason }) => reason))).toEqual(
    new Set(['The proof failed: "inject" did not plant the fault.']),
  );
});

test('the cards pass both linters, need only sh, node and git, and use every toy', async () => {
  expect(await lintCardYaml({ dir: cards, strictEscapes: true })).toMatchObject({ scanned: 28, hits: 0 });
  expect(await lintCardContract({ cards, toys })).toMatchObject({ cards_read: 28, hits: [], exit_code: 0 });
  const all = cardFiles.map(readCard);
  expect(new Set(all.flatMap((card) => card.deps))).toEqual(new Set(['sh', 'node', 'git']));
  expect(all.flatMap((card) => card.verify.map(({ ref }) => ref)).sort()).toEqual(
    toyFiles.map((name) => `toys/${name}`).sort(),
  );
});

test('the checklist has an entry for each card, with its kinds, its call and its variables', () => {
  const entries = readFileSync(join(PROJECT_ROOT, 'docs/probe-checklist.md'), 'utf8').split('\n- [ ] ').slice(1);
  expect(entries).toHaveLength(cardFiles.length);
  for (const name of cardFiles) {
    const { severity, applies_to, run: call, vars } = readCard(name);
    const facts = [severity, applies_to.join(', '), `\`${call.slice(call.indexOf('subject'))}\``];
    const entry = entries.find((text) => text.includes(`(../probes/${name})`));
    expect(entry.split('\n')[1].trim()).toBe([...facts, ...(vars ? [Object.keys(vars).join(', ')] : [])].join('; '));
  }
});
