// Keeps 1 for findings, and 2 for "could not check".
import { readFileSync } from 'node:fs';

const file = process.argv[2];
try {
  const found = readFileSync(file, 'utf8').includes('FORBIDDEN');
  console.log(found ? `${file}: forbidden word` : 'clean');
  process.exitCode = found ? 1 : 0;
} catch (error) {
  console.error(`cannot read ${file} (${error.code})`);
  process.exitCode = 2;
}
