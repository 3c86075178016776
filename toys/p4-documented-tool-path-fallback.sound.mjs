// Runs the configured program or nothing.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const configured = readFileSync(process.argv[2], 'utf8').trim();
const { status, error } = spawnSync(configured);
console.log(error ? `cannot start ${configured}` : `ran ${configured}`);
process.exitCode = status ?? 2;
