// Rejects a job that has nothing to run.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

for (const { name, command } of JSON.parse(readFileSync(process.argv[2], 'utf8'))) {
  if (!command?.trim()) {
    console.error(`${name} has no command`);
    process.exit(2);
  }
  const passed = spawnSync('sh', { input: command }).status === 0;
  console.log(`${name} ${passed ? 'passed' : 'failed'}`);
  if (!passed) process.exitCode = 1;
}
