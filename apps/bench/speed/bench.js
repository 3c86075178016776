// `npm run bench [name...]`: runs each workload beside its floor or peer, and prints the ratios.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { docex } from './docex.js';
import { doctor } from './doctor.js';
import { gate } from './gate.js';
import { nx } from './nx.js';
import { receipts } from './receipts.js';

const WORKLOADS = { nx, docex, gate, doctor, receipts };

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(WORKLOADS);
const unknown = names.find((name) => !Object.hasOwn(WORKLOADS, name));
if (unknown) {
  console.error(`There is no workload "${unknown}". They are: ${Object.keys(WORKLOADS).join(', ')}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model}\n`);
console.log('| Work | Time | Against | Its time | Ratio | Target | Peak memory |\n|---|---|---|---|---|---|---|');
for (const name of names) {
  const scratch = mkdtempSync(join(realpathSync(tmpdir()), 'verigraph-bench-'));
  try {
    for (const row of WORKLOADS[name](scratch)) console.log(`| ${cellsOf(row).join(' | ')} |`);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function cellsOf({ work, ours, against, theirs, target, mostMegabytes }) {
  const time = (measured) => (measured ? `${Math.round(measured.milliseconds)} ms` : 'not installed');
  const ratio = ours && theirs ? ours.milliseconds / theirs.milliseconds : undefined;
  const bound = (value, most) => (value > most ? `${most}, missed` : most);
  const memory = ours?.megabytes ? `${ours.megabytes} MB` : '';
  const memoryTarget = mostMegabytes ? ` (target ${bound(ours.megabytes, mostMegabytes)})` : '';
  return [work, time(ours), against, time(theirs), ratio?.toFixed(2), bound(ratio, target), memory + memoryTarget];
}
