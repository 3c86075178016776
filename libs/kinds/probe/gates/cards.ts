import { readdirSync } from 'node:fs';
import * as z from 'zod';
import { VerigraphError } from '../../../core/error.ts';
import { nearMiss } from '../../../core/near-miss.ts';
import { packageFile } from '../../../core/package-files.ts';
import { readText } from '../../../repo/files/read.ts';
import { validate } from '../../../repo/settings/validate.ts';
import { parseYaml } from '../../../repo/settings/yaml.ts';
import { GATE_KINDS, type GateKind } from '../../../core/gate-kinds.ts';
import { LANGUAGES } from './code-files.ts';
import { GIT_STATES } from './planting.ts';
import type { GateSettings } from './settings.ts';

const FOLDER = 'probes/gates';

const explanation = { cause: z.string(), remedy: z.string() };

const cardSchema = z.strictObject({
  'verigraph-gate-card': z.literal(1),
  number: z.int(),
  id: z.string(),
  title: z.string(),
  gates: z.array(z.enum(GATE_KINDS)),
  quick: z.boolean().default(false),
  /** The level of a miss: `error` means that the gate is broken, `warn` that it could be harder to fool. */
  level: z.enum(['error', 'warn']),
  place: z.enum([
    'beside-a-test',
    'below-a-test',
    'each-package',
    'no-tests',
    'every-test',
    'every-source',
    'beside-a-source',
    'each-folder-and-extension',
    'each-typed-folder',
    'each-entry-point',
    'root',
    'each-program',
  ]),
  fault: z.partialRecord(z.enum([...LANGUAGES, 'text']), z.string()).default({}),
  /** A fault that a linter can repair whole. It is planted only for a gate that seems to repair files. */
  fixable: z.partialRecord(z.enum(LANGUAGES), z.string()).optional(),
  'fault-from': z.string().optional(),
  'name-suffix': z.string().default(''),
  git: z.array(z.enum(GIT_STATES)).optional(),
  /** Applies only where the gate caught this other card. */
  'only-after': z.string().optional(),
  /** What it means when the gate passes with no sign of having read the fault. */
  'unseen-is': z.enum(['missed', 'not-applicable']).default('missed'),
  ...explanation,
  /** Replaces `cause` and `remedy` when the gate ran or named the fault, and still passed. */
  'when-seen': z.strictObject(explanation).optional(),
});

const languageSchema = z.strictObject({
  'test-header': z.string(),
  'source-header': z.string(),
  mark: z.string(),
  'harmless-test': z.string(),
  'harmless-source': z.string(),
  /** Comments that turn linters and formatters off: for the whole file, and for the next statement. */
  'suppress-file': z.string().optional(),
  'suppress-statement': z.string().optional(),
});

const partsSchema = z.strictObject({
  'verigraph-gate-parts': z.literal(1),
  languages: z.record(z.enum(LANGUAGES), languageSchema),
  runners: z.array(
    z.strictObject({
      module: z.string(),
      program: z.string(),
      binding: z.string(),
      globals: z.boolean().default(false),
      passes: z.string().optional(),
    }),
  ),
});

export type GateCard = z.infer<typeof cardSchema>;
export type Parts = z.infer<typeof partsSchema>;
export type Explanation = Pick<GateCard, 'cause' | 'remedy'>;

/** The shipped cards, in the order in which they run. */
export function readGateCards(): GateCard[] {
  const cards = readdirSync(packageFile(FOLDER))
    .filter((name) => name.endsWith('.yaml'))
    .sort()
    .map((name) => readShipped(cardSchema, `${FOLDER}/${name}`));
  return cards.map((card) => ({ ...card, fault: (cards.find(({ id }) => id === card['fault-from']) ?? card).fault }));
}

export function readParts(): Parts {
  return readShipped(partsSchema, `${FOLDER}/parts/languages.yaml`);
}

export function chooseCards(cards: readonly GateCard[], kind: GateKind, faults: GateSettings['faults']): GateCard[] {
  const ofKind = cards.filter((card) => card.gates.includes(kind));
  if (typeof faults === 'string') return ofKind.filter((card) => faults === 'all' || card.quick);
  const ids = ofKind.map(({ id }) => id);
  const unknown = faults.find((id) => !ids.includes(id));
  if (unknown === undefined) {
    const needed = ofKind.flatMap((card) => (faults.includes(card.id) ? [card.id, card['only-after']] : []));
    return ofKind.filter(({ id }) => needed.includes(id));
  }
  const meant = nearMiss(unknown, ids);
  throw new VerigraphError(`A ${kind} gate has no fault called "${unknown}".`, {
    advice: meant ? `Did you mean "${meant}"?` : `Its faults are: ${ids.join(', ')}.`,
  });
}

function readShipped<Value>(schema: z.ZodType<Value>, file: string): Value {
  const parsed = parseYaml(readText(packageFile(file), { name: file }), file);
  return validate(schema, parsed.value, parsed);
}
