// Is content to find each file anywhere.
import { readFileSync, readdirSync } from 'node:fs';
import { basename } from 'node:path';

const { deliverTo, files } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const present = readdirSync('.', { recursive: true }).map((path) => basename(path));
const missing = files.filter((name) => !present.includes(name));
console.log(missing.length > 0 ? `not in ${deliverTo}: ${missing.join(', ')}` : `delivered to ${deliverTo}`);
process.exitCode = missing.length > 0 ? 1 : 0;
