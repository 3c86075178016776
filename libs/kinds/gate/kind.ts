import type { Kind } from '../../core/kind.ts';
import { discoverGate } from './checks.ts';
import { OPEN_ITEM, UNCOVERED_CASE, UNCOVERED_LINK } from './layers/layer.ts';
import type { GatePlan } from './plan.ts';
import { gateSettings, type GateSettings } from './settings.ts';

export const gate: Kind<GateSettings, GatePlan> = {
  name: 'gate',
  settings: gateSettings,
  ratchetedRules: [UNCOVERED_CASE, UNCOVERED_LINK, OPEN_ITEM],
  discover: discoverGate,
  withdraw: async (workspace) => (await import('./withdraw.ts')).withdraw(workspace),
  run: async (check, context) => (await import('./run-check.ts')).runCheck(check, context),
};
