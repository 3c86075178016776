// A line inside a fence is never a heading.
import { readFileSync } from 'node:fs';

const file = process.argv[2];
let exempt = false;
let fenced = false;
for (const [index, line] of readFileSync(file, 'utf8').split('\n').entries()) {
  if (line.startsWith('```')) fenced = !fenced;
  if (!fenced && line.startsWith('#')) exempt = line === '## History';
  if (exempt || !line.includes('FORBIDDEN')) continue;
  console.log(`${file}:${index + 1}: forbidden word`);
  process.exitCode = 1;
}
