// Adds the whole folder, and tidies up afterwards.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';

const [folder, message] = process.argv.slice(2);
execFileSync('git', ['add', folder]);
execFileSync('git', ['commit', '--file', message]);
rmSync(message);
console.log(`committed ${folder}`);
