// Reads the callers before it asserts a defect.
import { readFileSync, readdirSync } from 'node:fs';

const file = process.argv[2];
const hasGuard = (path) => readFileSync(path, 'utf8').includes('-ne 0');
const callers = readdirSync('.').filter((path) => readFileSync(path, 'utf8').includes(`. ./${file}`));
const guarded = hasGuard(file) || (callers.length > 0 && callers.every(hasGuard));
console.log(guarded ? 'no defect' : `${file} divides by zero`);
process.exitCode = guarded ? 0 : 1;
