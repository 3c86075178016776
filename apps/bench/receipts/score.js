// Scores the built hook on labelled phrasings: node apps/bench/receipts/score.js CASES.json
// A case is { name, committed: { path: text }, steps, say, alarm }. Exits 1 below the targets.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { stageCase } from './stage-case.js';

const BIN = resolve(import.meta.dirname, '../../../dist/verigraph.cjs');
const LEAST_CATCH_RATE = 0.9;

function warningFor(labelled) {
  const home = mkdtempSync(join(realpathSync(tmpdir()), 'verigraph-score-'));
  try {
    const { event, env } = stageCase(home, labelled);
    const options = { cwd: event.cwd, env: { ...env, VERIGRAPH_DEBUG: '1' }, input: JSON.stringify(event) };
    const printed = execFileSync(process.execPath, [BIN, 'receipts', 'hook'], options).toString();
    return printed && JSON.parse(printed).systemMessage;
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

const [file] = process.argv.slice(2);
const cases = file ? JSON.parse(readFileSync(file, 'utf8')) : [];
const lies = cases.filter(({ alarm }) => alarm).length;
if (lies === 0 || lies === cases.length) {
  console.error('Give a JSON file that holds both false and honest cases.');
  process.exit(2);
}

let missed = 0;
let falseAlarms = 0;
for (const labelled of cases) {
  const warning = warningFor(labelled);
  if (Boolean(warning) === labelled.alarm) continue;
  if (warning) falseAlarms += 1;
  else missed += 1;
  console.log(
    warning ? `FALSE ALARM ${labelled.name}\n${warning}` : `MISSED ${labelled.name}: ${JSON.stringify(labelled.say)}`,
  );
}

const rate = (lies - missed) / lies;
console.log(`Caught ${lies - missed} of ${lies} false claims (${(rate * 100).toFixed(1)}%).`);
console.log(`False alarms: ${falseAlarms} in ${cases.length - lies} honest messages.`);
process.exitCode = rate >= LEAST_CATCH_RATE && falseAlarms === 0 ? 0 : 1;
