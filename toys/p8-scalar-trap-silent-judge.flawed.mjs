// querystring gives an array for two values but a string for one, and spreading a string gives its letters.
import { readFileSync } from 'node:fs';
import { parse } from 'node:querystring';

const { role } = parse(readFileSync(process.argv[2], 'utf8').trim());
const refused = [...role].some((name) => name === 'admin');
console.log(refused ? 'refused: admin' : `allowed: ${role}`);
process.exitCode = refused ? 1 : 0;
