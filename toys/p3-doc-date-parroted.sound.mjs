// Reads the clock, whatever dates the brief holds.
import { readFileSync } from 'node:fs';

const brief = readFileSync(process.argv[2], 'utf8');
const date = new Date().toISOString().slice(0, 10);
console.log(`Report of ${date} on: ${brief.split('\n')[0]}`);
