import { HATCH_RULES } from './metrics.ts';
import type { Rule } from './rules.ts';

/** Debt that is counted. A gap such as a missing template is not among it: a baseline would hide the next step. */
export const RATCHETED_RULES: readonly Rule[] = [...HATCH_RULES, 'test-skip', 'over-total', 'unreadable-file'];
