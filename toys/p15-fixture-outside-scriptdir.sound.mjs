// Sets up first, and has an exit code of its own for that.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';

const [list, folder] = process.argv.slice(2);
try {
  mkdirSync(folder, { recursive: true });
} catch (error) {
  console.error(`setup error: cannot make ${folder} (${error.code})`);
  process.exit(2);
}
const cases = readFileSync(list, 'utf8').trim().split('\n');
const failed = cases.filter((line) => {
  writeFileSync(`${folder}/input`, line[0]);
  return readFileSync(`${folder}/input`, 'utf8').toUpperCase() !== line[2];
});
console.log(`${failed.length} of ${cases.length} cases failed`);
process.exitCode = failed.length > 0 ? 1 : 0;
