import * as z from 'zod';
import type { Kind } from '../core/kind.ts';

export const gate: Kind = {
  name: 'gate',
  settings: z.strictObject({}),
  ratchetedRules: [],
  discover: () => ({ checks: [], notApplicable: 'PLACEHOLDER' }),
  run: () => Promise.reject(new Error('PLACEHOLDER')),
};
