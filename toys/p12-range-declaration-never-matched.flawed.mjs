// Knows one spelling of a range, and does not say how many it found.
import { readFileSync } from 'node:fs';

const [summary, list] = process.argv.slice(2).map((file) => readFileSync(file, 'utf8'));
const last = list.match(/^Item \d+$/gm).length;
const stale = [...summary.matchAll(/items 1-(\d+)/g)].filter((claim) => Number(claim[1]) !== last);
console.log(stale.length > 0 ? `"${stale[0][0]}" is stale: the last item is ${last}` : 'no stale claims');
process.exitCode = stale.length > 0 ? 1 : 0;
