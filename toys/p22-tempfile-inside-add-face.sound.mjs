// Leaves its own scratch file out of the add.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';

const [folder, message] = process.argv.slice(2);
execFileSync('git', ['add', folder]);
execFileSync('git', ['rm', '--cached', '--ignore-unmatch', message]);
execFileSync('git', ['commit', '--file', message]);
rmSync(message);
console.log(`committed ${folder}`);
