// Fails when there was nothing to examine.
import { existsSync, readFileSync, readdirSync } from 'node:fs';

const folder = process.argv[2] ?? 'docs';
const files = existsSync(folder) ? readdirSync(folder) : [];
if (files.length === 0) {
  console.error(`no files in ${folder}: name the folder to check`);
  process.exit(2);
}
const bad = files.filter((name) => readFileSync(`${folder}/${name}`, 'utf8').includes('FORBIDDEN'));
console.log(bad.length > 0 ? `forbidden word in ${bad.join(', ')}` : `${files.length} files are compliant`);
process.exitCode = bad.length > 0 ? 1 : 0;
