import type { Kind } from '../../core/kind.ts';
import type { Workspace } from '../../core/workspace.ts';
import type { Specs } from '../../repo/specs/model.ts';
import { discoverGate, type GateCheckOptions } from './checks.ts';
import { OPEN_ITEM, SKIPPED_CRITERION, UNCOVERED_CASE, UNCOVERED_LINK } from './layers/layer.ts';
import { planGate } from './plan.ts';
import { gateSettings, type GateSettings } from './settings.ts';

export type { GateCheckOptions } from './checks.ts';
export type { GateData, VerdictDetails } from './data.ts';
export { GateError, type GateErrorCode } from './error.ts';
export { withdrawPass } from './markers.ts';
export type { GateSettings } from './settings.ts';

export const gate: Kind<GateSettings, GateCheckOptions> = {
  name: 'gate',
  settings: gateSettings,
  ratchetedRules: [UNCOVERED_CASE, UNCOVERED_LINK, SKIPPED_CRITERION, OPEN_ITEM],
  discover: discoverGate,
  withdraw: async (workspace) => (await import('./withdraw.ts')).withdraw(workspace),
  run: async (check, context) => (await import('./run-check.ts')).runCheck(check, context),
};

/** What the configured specs say, for each project. A path that matches nothing gives no cases, and no error. */
export async function specsOf(workspace: Workspace, settings: GateSettings | undefined): Promise<Specs[]> {
  const plan = await planGate(workspace, settings);
  if (!plan) return [];
  const { readProjectSpecs } = await import('./project-specs.ts');
  return Promise.all(plan.projects.map((project) => readProjectSpecs(workspace, plan, project)));
}
