// Compares the folder before and after the step.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';

const before = readdirSync('.', { recursive: true });
const { status } = spawnSync('sh', [process.argv[2]], { stdio: 'inherit' });
const residue = readdirSync('.', { recursive: true }).filter((path) => !before.includes(path));
console.log(residue.length > 0 ? `left behind: ${residue.join(', ')}` : 'no side effects');
process.exitCode = residue.length > 0 ? 1 : (status ?? 1);
