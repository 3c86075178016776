// Runs one reviewer, which reads sections down to the third level.
import { readFileSync } from 'node:fs';

const sections = readFileSync(process.argv[2], 'utf8').split(/^(?=#)/m);
const reviewed = sections.filter((section) => /^#{1,3} /.test(section));
const failed = reviewed.some((section) => section.includes('FORBIDDEN'));
console.log(failed ? 'forbidden word found' : 'review passed');
process.exitCode = failed ? 1 : 0;
