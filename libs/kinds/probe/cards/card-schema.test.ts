import { Ajv } from 'ajv';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { packageFile } from '../../../core/package-files.ts';
import { listCardFiles } from './card-files.ts';
import { cardSchema } from './card-schema.ts';
import { readCardDocument } from './read-card.ts';

const SCHEMA_FILE = packageFile('probes', 'card.schema.json');

test('the shipped JSON Schema is the one in the code (`vitest run -u` refreshes it)', async () => {
  const generated = z.toJSONSchema(cardSchema, { io: 'input', target: 'draft-7' });
  await expect(`${JSON.stringify(generated, null, 2)}\n`).toMatchFileSnapshot(SCHEMA_FILE);
});

test('another validator accepts every shipped card by that schema, and refuses a broken one', () => {
  const isValid = new Ajv().compile(JSON.parse(readFileSync(SCHEMA_FILE, 'utf8')));
  const cards = listCardFiles(packageFile('probes')).map((file) => readCardDocument(packageFile('probes'), file).value);
  expect(cards.filter((card) => isValid(card))).toHaveLength(28);
  for (const change of [{ proof: undefined }, { severity: 'huge' }, { 'verigraph-card': 2 }, { injct: '' }]) {
    expect(isValid({ ...cards[0], ...change })).toBe(false);
  }
});
