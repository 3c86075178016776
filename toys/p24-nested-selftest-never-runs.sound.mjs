// Searches every level, and fails if it ran nothing.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';

const folder = process.argv[2];
const tests = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.test.sh'));
const failed = tests.filter((name) => spawnSync('sh', [`${folder}/${name}`]).status !== 0);
console.log(failed.length > 0 ? `failed: ${failed.join(', ')}` : `${tests.length} tests passed`);
process.exitCode = failed.length > 0 || tests.length === 0 ? 1 : 0;
