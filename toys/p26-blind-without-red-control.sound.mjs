// Concludes nothing until the known form has made the scanner fail.
import { spawnSync } from 'node:child_process';

const [scanner, known, variant] = process.argv.slice(2);
const detects = (file) => spawnSync('sh', [scanner, file]).status !== 0;
if (!detects(known)) {
  console.error(`no conclusion: the scanner passes ${known} too`);
  process.exit(2);
}
console.log(`the scanner ${detects(variant) ? 'sees' : 'is blind to'} the form in ${variant}`);
