import * as z from 'zod';
import { TAGS, cardId, severity, words } from './card-schema.ts';

const entry = z.looseObject({
  target: words,
  ref: words,
  cmd: words,
  observed: z.string().optional(),
  verdict: z.enum(['报警', '漏', '不适用']),
});

/** A card in probe-kit's format, whose steps are written for a person to follow. */
export const probeKitSchema = z.looseObject({
  id: cardId,
  title: words,
  catches: z
    .array(z.enum(Object.values(TAGS)))
    .min(1)
    .max(3),
  severity,
  deps: z.array(words),
  inject: words,
  run: words,
  expect: words,
  evidence: words,
  source: words,
  applies_to: z.array(words).min(1),
  limits: z.string().nullish(),
  verify: z.array(entry).min(1),
});

/** The keys that probe-runner requires. Only `lint-contract` checks the others. */
export const listableProbeKitSchema = z.looseObject({ id: words, verify: z.array(entry).min(1) });

export type ProbeKitCard = z.infer<typeof listableProbeKitSchema>;
