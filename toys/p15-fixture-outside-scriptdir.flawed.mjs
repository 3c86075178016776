// Sets up inside each case, so that a setup error counts as that case's failure.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';

const [list, folder] = process.argv.slice(2);
const cases = readFileSync(list, 'utf8').trim().split('\n');
const failed = cases.filter((line) => {
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${folder}/input`, line[0]);
    return readFileSync(`${folder}/input`, 'utf8').toUpperCase() !== line[2];
  } catch {
    return true;
  }
});
console.log(`${failed.length} of ${cases.length} cases failed`);
process.exitCode = failed.length > 0 ? 1 : 0;
