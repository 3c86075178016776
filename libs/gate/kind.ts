import type { Kind } from '../core/kind.ts';
import { discoverGate, type GateOptions } from './checks.ts';
import { OPEN_ITEM, UNCOVERED_CASE, UNCOVERED_LINK } from './layers/layer.ts';
import { gateSettings, type GateSettings } from './settings.ts';

export const gate: Kind<GateSettings, GateOptions> = {
  name: 'gate',
  settings: gateSettings,
  ratchetedRules: [UNCOVERED_CASE, UNCOVERED_LINK, OPEN_ITEM],
  discover: discoverGate,
  run: async (check, context) => (await import('./run-check.ts')).runCheck(check, context),
};
