// The prefix ends in a slash, so it matches whole folder names only.
import { execFileSync } from 'node:child_process';

const listing = execFileSync('git', ['diff', '--cached', '--name-only', '-z'], { encoding: 'utf8' });
const outside = listing.split('\0').filter((path) => path && !path.startsWith(`${process.argv[2]}/`));
console.log(outside.length > 0 ? `out of scope: ${outside.join(', ')}` : 'all in scope');
process.exitCode = outside.length > 0 ? 1 : 0;
