// Gives each sender a folder of its own.
import { mkdirSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';

const files = process.argv.slice(2);
const inbox = files.pop();
for (const file of files) {
  mkdirSync(`${inbox}/${dirname(file)}`, { recursive: true });
  renameSync(file, `${inbox}/${file}`);
}
console.log(`${files.length} delivered`);
