// Runs the example.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const file = process.argv[2];
const [, input, promised] = /# Example: (.+) gives (.+)/.exec(readFileSync(file, 'utf8'));
const actual = execFileSync('sh', [file, ...input.split(' ')], { encoding: 'utf8' }).trim();
console.log(actual === promised ? 'approved' : `not approved: ${input} gives ${actual}`);
process.exitCode = actual === promised ? 0 : 1;
