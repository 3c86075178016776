import * as z from 'zod';
import type { Kind } from '../core/kind.ts';

export const docex: Kind = {
  name: 'docex',
  settings: z.strictObject({}),
  ratchetedRules: [],
  discover: () => ({ checks: [], notApplicable: 'PLACEHOLDER' }),
  run: () => Promise.reject(new Error('PLACEHOLDER')),
};
