// Combines two reviewers, and states how much they covered.
import { readFileSync } from 'node:fs';

const sections = readFileSync(process.argv[2], 'utf8').split(/^(?=#)/m);
const reviewed = sections.filter((section) => [/^#{1,3} /, /^#{4,6} /].some((view) => view.test(section)));
const failed = reviewed.some((section) => section.includes('FORBIDDEN'));
console.log(failed ? 'forbidden word found' : `review passed: ${reviewed.length} of ${sections.length} sections`);
process.exitCode = failed ? 1 : 0;
