import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export function released(name) {
  return JSON.parse(readFileSync(join(import.meta.dirname, 'fixtures/0.1.0', `${name}.json`), 'utf8'));
}
