// Asks the runtime what it can do, and says when the note disagrees.
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { inspect } from 'node:util';

const [note, source, destination] = process.argv.slice(2);
const { default: data } = await import(pathToFileURL(source));
if (!readFileSync(note, 'utf8').includes(process.version)) console.log(`${note} does not name this runtime`);
writeFileSync(destination, inspect(structuredClone(data)));
console.log('copied');
