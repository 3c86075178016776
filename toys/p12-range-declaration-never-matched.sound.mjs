// Takes any dash, counts the claims, and fails if there are none.
import { readFileSync } from 'node:fs';

const [summary, list] = process.argv.slice(2).map((file) => readFileSync(file, 'utf8'));
const last = list.match(/^Item \d+$/gm).length;
const claims = [...summary.matchAll(/items 1\p{Dash}(\d+)/gu)];
const stale = claims.filter((claim) => Number(claim[1]) !== last);
for (const [claim] of stale) console.log(`"${claim}" is stale: the last item is ${last}`);
console.log(`claims examined: ${claims.length}`);
process.exitCode = stale.length > 0 || claims.length === 0 ? 1 : 0;
