// Takes the first date that it reads for today.
import { readFileSync } from 'node:fs';

const brief = readFileSync(process.argv[2], 'utf8');
const date = /\d{4}-\d\d-\d\d/.exec(brief)?.[0] ?? new Date().toISOString().slice(0, 10);
console.log(`Report of ${date} on: ${brief.split('\n')[0]}`);
