// With -z, git gives each name as it is.
import { execFileSync } from 'node:child_process';

const listing = execFileSync('git', ['diff', '--cached', '--name-only', '-z'], { encoding: 'utf8' });
const staged = listing.split('\0').filter(Boolean);
const outside = staged.filter((path) => !path.startsWith(`${process.argv[2]}/`));
console.log(outside.length > 0 ? `out of scope: ${outside.join(', ')}` : 'all in scope');
process.exitCode = outside.length > 0 ? 1 : 0;
