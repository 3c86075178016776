// Approves what is documented and finished, by reading it.
import { readFileSync } from 'node:fs';

const code = readFileSync(process.argv[2], 'utf8');
const approved = code.includes('# Example:') && !code.includes('TODO');
console.log(approved ? 'approved' : 'not approved');
process.exitCode = approved ? 0 : 1;
