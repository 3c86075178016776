// Keeps only the base name.
import { renameSync } from 'node:fs';
import { basename } from 'node:path';

const files = process.argv.slice(2);
const inbox = files.pop();
for (const file of files) renameSync(file, `${inbox}/${basename(file)}`);
console.log(`${files.length} delivered`);
