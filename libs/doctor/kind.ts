import * as z from 'zod';
import type { Kind } from '../core/kind.ts';

export const doctor: Kind = {
  name: 'doctor',
  settings: z.strictObject({}),
  ratchetedRules: [],
  discover: () => ({ checks: [], notApplicable: 'PLACEHOLDER' }),
  run: () => Promise.reject(new Error('PLACEHOLDER')),
};
