// Names the encoding instead of taking the system's.
import { readFileSync } from 'node:fs';

const file = process.argv[2];
const lines = readFileSync(file, 'utf8').trimEnd().split('\n');
const index = lines.findIndex((line) => !line.startsWith('#') && line.includes('FORBIDDEN'));
console.log(index < 0 ? `${lines.length} lines are clean` : `${file}:${index + 1}: forbidden word`);
process.exitCode = index < 0 ? 0 : 1;
