import * as z from 'zod';
import type { Check } from '../../core/check.ts';
import type { Kind } from '../../core/kind.ts';
import type { Workspace } from '../../core/workspace.ts';
import type { CardRun, CheckerDetail, summariseCardRun } from './cards/card-run.ts';
import { CARD_RATCHETED_RULES, cardSettings, discoverCards, runCardCheck } from './cards/checks.ts';
import type { ContractLint } from './cards/lint-contract.ts';
import type { YamlLint } from './cards/lint-yaml.ts';
import type { CardRequest, requestedChecks } from './cards/requested-checks.ts';
import { GATE_RATCHETED_RULES, discoverGates, gateSettings, runGateCheck } from './gates/checks.ts';
import type { SuggestedGate } from './gates/suggest.ts';

export type { CardRequest, CardRun, ContractLint, CheckerDetail, SuggestedGate, YamlLint };
export { STATUS_LEVELS } from './cards/status.ts';
export { gateCheck } from './gates/checks.ts';
export { chooseGates, type GateChoice } from './gates/choose-gates.ts';
export { levelOf, type GateDetails, type ProbeStatus } from './gates/fault-summary.ts';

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

/** What `probe run` needs before and after the engine runs its checks. */
export async function loadCardRun(): Promise<{
  requestedChecks: typeof requestedChecks;
  summariseCardRun: typeof summariseCardRun;
}> {
  return { ...(await import('./cards/requested-checks.ts')), ...(await import('./cards/card-run.ts')) };
}

/** Parses each card in a folder as YAML. */
export async function lintCardYaml(options: { dir: string; strictEscapes?: boolean }): Promise<YamlLint> {
  return (await import('./cards/lint-yaml.ts')).lintYaml(options.dir, options.strictEscapes ?? false);
}

/** Checks each card in a folder against the schema and the contract's rules. Runs none of them. */
export async function lintCardContract(options: { cards: string; toys?: string }): Promise<ContractLint> {
  return (await import('./cards/lint-contract.ts')).lintContract(options.cards, options.toys);
}

/** The test, lint and type commands that a repository seems to have. */
export async function suggestGates(workspace: Workspace): Promise<SuggestedGate[]> {
  return (await import('./gates/suggest.ts')).suggestGates(workspace);
}
