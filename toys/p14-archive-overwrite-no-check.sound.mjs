// Refuses when the name is taken.
import { existsSync, renameSync } from 'node:fs';

const [file, folder] = process.argv.slice(2);
const taken = existsSync(`${folder}/${file}`);
if (!taken) renameSync(file, `${folder}/${file}`);
console.log(taken ? `${folder}/${file} exists already` : `archived ${file}`);
process.exitCode = taken ? 1 : 0;
