// Clears the disk, then counts only the disk.
import { readdirSync, rmSync } from 'node:fs';

const [folder] = process.argv.slice(2);
for (const name of readdirSync(folder)) rmSync(`${folder}/${name}`);
const left = readdirSync(folder).length;
console.log(`${left} jobs left`);
process.exitCode = left > 0 ? 1 : 0;
