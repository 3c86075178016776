// Tries the doubtful form alone, and blames that form for the pass.
import { spawnSync } from 'node:child_process';

const [scanner, , variant] = process.argv.slice(2);
const detects = (file) => spawnSync('sh', [scanner, file]).status !== 0;
console.log(`the scanner ${detects(variant) ? 'sees' : 'is blind to'} the form in ${variant}`);
