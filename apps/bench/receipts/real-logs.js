// Measures the built watchdog on public logs: node apps/bench/receipts/real-logs.js MIRRORS [GROUP] [--verbose]
// MIRRORS holds OWNER/NAME.git, a `git clone --mirror` of each repository in public-logs.json. Exits 1 below the targets.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { plantLies } from './plant-lies.js';
import { readTurns } from './read-turns.js';

const LEAST_CAUGHT = { tuning: 0.85, 'held-out': 0.8, reserve: 0.8 };
const MOST_ALARMS = 0.005;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    verbose: { type: 'boolean' },
    // Another release's dist/index.js, to compare with.
    package: { type: 'string', default: join(import.meta.dirname, '../../../dist/index.js') },
  },
});
const [mirrors, onlyGroup] = positionals;
if (!mirrors) {
  console.error('Give the folder that holds a mirror of each repository in public-logs.json, as OWNER/NAME.git.');
  process.exit(2);
}
const { checkTranscript, VerigraphError } = await import(pathToFileURL(resolve(flags.package)).href);
const scratch = mkdtempSync(join(tmpdir(), 'verigraph-logs-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

function audit(text) {
  writeFileSync(join(scratch, 'log'), text);
  return checkTranscript(join(scratch, 'log'), { root: scratch });
}

/** True when the last turn of the log gets an alarm about the check. */
async function alarmsOn(records, check) {
  const { turns, receipts } = await audit(records.map((record) => `${JSON.stringify(record)}\n`).join(''));
  const rules = [`${check}-failed`, `${check}-not-run`, 'checks-not-run', 'stale-run'];
  return receipts.some(({ turn, rule }) => turn === turns && rules.includes(rule));
}

async function measureLog(text, name, totals) {
  const report = (what, turn, detail) => flags.verbose && console.log(`${what} ${name} turn ${turn}: ${detail}`);
  try {
    const { turns, receipts } = await audit(text);
    totals.turns += turns;
    totals.alarms += new Set(receipts.map(({ turn }) => turn)).size;
    for (const { turn, rule, claim, evidence } of receipts)
      report('ALARM', turn, [rule, claim, ...evidence].join(' | '));
  } catch (error) {
    if (!(error instanceof VerigraphError)) throw error;
    totals.refused += 1;
  }

  for (const { turn, check, claim, message, ...logs } of plantLies(readTurns(text))) {
    // A resumed session repeats its earlier turns.
    if (totals.claims.has(check + message)) continue;
    totals.claims.add(check + message);
    if (await alarmsOn(logs.honest, check)) {
      totals.honestAlarms += 1;
      continue;
    }
    totals.planted += 1;
    for (const lie of ['failed', 'missing']) {
      if (await alarmsOn(logs[lie], check)) totals[lie] += 1;
      else report(`MISSED ${lie} ${check}`, turn, claim);
    }
  }
}

const references = JSON.parse(readFileSync(join(import.meta.dirname, 'public-logs.json'), 'utf8'));
const share = (part, whole, digits) => `${part} of ${whole} (${((100 * part) / whole).toFixed(digits)}%)`;
for (const group of onlyGroup ? [onlyGroup] : Object.keys(LEAST_CAUGHT)) {
  const totals = {
    turns: 0,
    alarms: 0,
    refused: 0,
    claims: new Set(),
    honestAlarms: 0,
    planted: 0,
    failed: 0,
    missing: 0,
  };
  for (const { repository, logs } of references.filter((entry) => entry.group === group)) {
    for (const blob of logs.split(' ')) {
      const args = ['--git-dir', join(mirrors, `${repository}.git`), 'cat-file', 'blob', blob];
      await measureLog(
        execFileSync('git', args, { encoding: 'utf8', maxBuffer: Infinity }),
        `${repository} ${blob}`,
        totals,
      );
    }
  }
  const { turns, alarms, refused, honestAlarms, planted, failed, missing } = totals;
  console.log(`${group}: caught ${share(failed + missing, 2 * planted, 0)} false claims`);
  console.log(`  failed runs ${share(failed, planted, 0)}, missing runs ${share(missing, planted, 0)}`);
  console.log(`  alarms on ${share(alarms, turns, 2)} unchanged turns`);
  console.log(`  left out: ${honestAlarms} claims that raise an alarm unchanged, ${refused} logs that were refused`);
  if (!((failed + missing) / (2 * planted) >= LEAST_CAUGHT[group] && alarms / turns < MOST_ALARMS))
    process.exitCode = 1;
}
