// Demands that every range runs from the first item to the last.
import { readFileSync } from 'node:fs';

const [summary, list] = process.argv.slice(2).map((file) => readFileSync(file, 'utf8'));
const last = list.match(/^Item \d+$/gm).length;
for (const [range, from, to] of summary.matchAll(/items (\d+)-(\d+)/g)) {
  if (Number(from) === 1 && Number(to) === last) continue;
  console.log(`wrong range: ${range}`);
  process.exitCode = 1;
}
