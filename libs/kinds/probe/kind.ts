import * as z from 'zod';
import type { Check } from '../../core/check.ts';
import type { Kind } from '../../core/kind.ts';
import { CARD_RATCHETED_RULES, cardSettings, discoverCards, runCardCheck } from './cards/checks.ts';
import { GATE_RATCHETED_RULES, discoverGates, gateSettings, runGateCheck } from './gates/checks.ts';

const settings = z
  .strictObject({ ...cardSettings, ...gateSettings })
  .describe('Probes: do checkers and gates notice a planted fault?');

export const probe: Kind<z.infer<typeof settings>> = {
  name: 'probe',
  settings,
  ratchetedRules: [...CARD_RATCHETED_RULES, ...GATE_RATCHETED_RULES],

  async discover(workspace, configured = settings.parse({})) {
    const parts = await Promise.all([discoverCards(workspace, configured), discoverGates(workspace, configured)]);
    return {
      checks: parts.flatMap((part) => part.checks),
      notApplicable: parts.flatMap((part) => part.notApplicable ?? []).join('; '),
      notes: parts.flatMap((part) => part.notes ?? []),
    };
  },

  run(check, context) {
    const run = check.id.startsWith('probe:gate:') ? runGateCheck : runCardCheck;
    return run(check as Check<never>, context);
  },
};
