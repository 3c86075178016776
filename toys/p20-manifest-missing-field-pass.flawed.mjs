// A shell that is given nothing to do succeeds.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

for (const { name, command } of JSON.parse(readFileSync(process.argv[2], 'utf8'))) {
  const passed = spawnSync('sh', { input: command }).status === 0;
  console.log(`${name} ${passed ? 'passed' : 'failed'}`);
  if (!passed) process.exitCode = 1;
}
