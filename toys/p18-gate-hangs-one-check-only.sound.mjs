// Any failing check shuts the gate.
import { spawnSync } from 'node:child_process';

const failed = process.argv.slice(2).filter((check) => spawnSync('sh', [check]).status !== 0);
console.log(failed.length === 0 ? 'gate open' : `gate shut by ${failed.join(', ')}`);
process.exitCode = failed.length === 0 ? 0 : 1;
