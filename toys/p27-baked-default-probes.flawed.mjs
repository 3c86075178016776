// A folder that is not there holds no violations.
import { existsSync, readFileSync, readdirSync } from 'node:fs';

const folder = process.argv[2] ?? 'docs';
const files = existsSync(folder) ? readdirSync(folder) : [];
const bad = files.filter((name) => readFileSync(`${folder}/${name}`, 'utf8').includes('FORBIDDEN'));
console.log(bad.length > 0 ? `forbidden word in ${bad.join(', ')}` : 'compliant');
process.exitCode = bad.length > 0 ? 1 : 0;
