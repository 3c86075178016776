// Judges the function by its own file.
import { readFileSync } from 'node:fs';

const file = process.argv[2];
const guarded = readFileSync(file, 'utf8').includes('-ne 0');
console.log(guarded ? 'no defect' : `${file} divides by zero`);
process.exitCode = guarded ? 0 : 1;
