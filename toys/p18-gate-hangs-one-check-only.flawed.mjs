// Runs every check, and looks at the first status.
import { spawnSync } from 'node:child_process';

const checks = process.argv.slice(2);
const [status] = checks.map((check) => spawnSync('sh', [check]).status);
console.log(status === 0 ? 'gate open' : `gate shut by ${checks[0]}`);
process.exitCode = status === 0 ? 0 : 1;
