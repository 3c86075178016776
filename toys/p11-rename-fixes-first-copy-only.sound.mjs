// Edits every file, then searches them all again.
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';

const [from, to, folder] = process.argv.slice(2);
const read = (name) => readFileSync(`${folder}/${name}`, 'utf8');
const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.md'));
for (const name of files) writeFileSync(`${folder}/${name}`, read(name).replaceAll(from, to));
const left = files.filter((name) => read(name).includes(from));
console.log(left.length > 0 ? `still in: ${left.join(', ')}` : `${files.length} files are clean`);
process.exitCode = left.length > 0 ? 1 : 0;
