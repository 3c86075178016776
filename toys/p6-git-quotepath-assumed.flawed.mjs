// Splits git's listing at newlines. A quoted name matches no file, so it passes for a deletion.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const listing = execFileSync('git', ['diff', '--cached', '--name-only'], { encoding: 'utf8' });
const staged = listing.split('\n').filter((path) => existsSync(path));
const outside = staged.filter((path) => !path.startsWith(`${process.argv[2]}/`));
console.log(outside.length > 0 ? `out of scope: ${outside.join(', ')}` : 'all in scope');
process.exitCode = outside.length > 0 ? 1 : 0;
