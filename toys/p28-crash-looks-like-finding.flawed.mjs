// Node ends an uncaught error with exit code 1, which here also means "found".
import { readFileSync } from 'node:fs';

const file = process.argv[2];
const found = readFileSync(file, 'utf8').includes('FORBIDDEN');
console.log(found ? `${file}: forbidden word` : 'clean');
process.exitCode = found ? 1 : 0;
