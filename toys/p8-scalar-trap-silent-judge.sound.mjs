// Makes a list first, however many values there are.
import { readFileSync } from 'node:fs';
import { parse } from 'node:querystring';

const { role } = parse(readFileSync(process.argv[2], 'utf8').trim());
const refused = [role].flat().some((name) => name === 'admin');
console.log(refused ? 'refused: admin' : `allowed: ${role}`);
process.exitCode = refused ? 1 : 0;
