// Falls back to PATH, and still reports the configured program.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';

const configured = readFileSync(process.argv[2], 'utf8').trim();
const { status } = spawnSync(existsSync(configured) ? configured : basename(configured));
console.log(`ran ${configured}`);
process.exitCode = status ?? 1;
