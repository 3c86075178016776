// Reads as a two-byte code page does: a high byte takes the next byte with it, even a newline.
import { readFileSync } from 'node:fs';

const file = process.argv[2];
const text = readFileSync(file, 'latin1').replace(/[\x80-\xff][^]/g, '?');
const lines = text.trimEnd().split('\n');
const index = lines.findIndex((line) => !line.startsWith('#') && line.includes('FORBIDDEN'));
console.log(index < 0 ? `${lines.length} lines are clean` : `${file}:${index + 1}: forbidden word`);
process.exitCode = index < 0 ? 0 : 1;
