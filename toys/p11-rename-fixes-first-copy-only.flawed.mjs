// Stops at the first file that has the name, and rechecks that file alone.
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';

const [from, to, folder] = process.argv.slice(2);
const read = (name) => readFileSync(`${folder}/${name}`, 'utf8');
const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.md'));
const first = files.sort().find((name) => read(name).includes(from));
writeFileSync(`${folder}/${first}`, read(first).replaceAll(from, to));
console.log(read(first).includes(from) ? 'not clean' : 'clean');
