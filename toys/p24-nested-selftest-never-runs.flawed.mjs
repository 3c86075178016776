// Lists one level, and all of no tests pass.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';

const folder = process.argv[2];
const tests = readdirSync(folder).filter((name) => name.endsWith('.test.sh'));
const failed = tests.filter((name) => spawnSync('sh', [`${folder}/${name}`]).status !== 0);
console.log(failed.length > 0 ? `failed: ${failed.join(', ')}` : 'all tests passed');
process.exitCode = failed.length > 0 ? 1 : 0;
