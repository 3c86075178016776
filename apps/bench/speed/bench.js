// `npm run bench -- [name...] [--checkout DIR]...`: runs each workload beside its floor or peer, and prints the ratios.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { CHECKOUT_WORKLOADS } from './checkout.js';
import { docex } from './docex.js';
import { doctor, doctorUnderNx } from './doctor.js';
import { gate } from './gate.js';
import { nx, nxGrowth } from './nx.js';
import { receipts } from './receipts.js';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { checkout: { type: 'string', multiple: true } },
});
const checkouts = values.checkout?.map((folder) => resolve(folder));
const WORKLOADS = checkouts
  ? CHECKOUT_WORKLOADS
  : { nx, 'nx-growth': nxGrowth, docex, gate, doctor, 'doctor-nx': doctorUnderNx, receipts };

const names = positionals.length > 0 ? positionals : Object.keys(WORKLOADS);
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
    for (const folder of checkouts ?? [scratch]) {
      for (const row of WORKLOADS[name](folder)) console.log(`| ${cellsOf(row).join(' | ')} |`);
    }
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
