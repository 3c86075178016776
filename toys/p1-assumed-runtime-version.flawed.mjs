// Picks its method by the version in the note, and never asks the runtime.
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { inspect } from 'node:util';

const [note, source, destination] = process.argv.slice(2);
const { default: data } = await import(pathToFileURL(source));
const major = Number(/node v(\d+)/.exec(readFileSync(note, 'utf8'))[1]);
const copy = major >= 17 ? structuredClone(data) : JSON.parse(JSON.stringify(data));
writeFileSync(destination, inspect(copy));
console.log(`copied on node ${major}`);
