// Follows headings line by line, even inside a code fence.
import { readFileSync } from 'node:fs';

const file = process.argv[2];
let exempt = false;
for (const [index, line] of readFileSync(file, 'utf8').split('\n').entries()) {
  if (line.startsWith('#')) exempt = line === '## History';
  if (exempt || !line.includes('FORBIDDEN')) continue;
  console.log(`${file}:${index + 1}: forbidden word`);
  process.exitCode = 1;
}
