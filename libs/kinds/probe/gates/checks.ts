import type { Check } from '../../../core/check.ts';
import type { CheckContext, Discovery } from '../../../core/kind.ts';
import type { Outcome } from '../../../core/result.ts';
import { SANDBOX_VARIABLES } from '../../../runtime/sandbox/mode.ts';
import { BASELINE_FOLDER } from '../../../repo/files/paths.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { BEHAVIOUR_VARIABLES } from './environment.ts';
import type { Gate, GateSettings } from './settings.ts';
import { MISSED_RULE } from './verdict.ts';

export { gateSettings } from './settings.ts';

export const GATE_RATCHETED_RULES = [MISSED_RULE];

export function discoverGates(workspace: Workspace, { gates }: { gates: Record<string, GateSettings> }): Discovery {
  const checks = Object.entries(gates).map(([name, settings]) => gateCheck(workspace, { name, ...settings }));
  return { checks, ...(checks.length === 0 && { notApplicable: '"probe.gates" names no gate' }) };
}

/** One check for all of a gate's faults, since they share its inputs, one copy and one control run. */
export function gateCheck(workspace: Workspace, gate: Gate): Check<Gate> {
  return {
    id: `probe:gate:${gate.name}`,
    kind: 'probe',
    description: `Plant faults in a copy, and see whether the ${gate.name} gate fails`,
    options: gate,
    inputs: {
      globs: ['**/*'],
      exclude: [`${BASELINE_FOLDER}/**`],
      diskGlobs: gate.inputs,
      env: [...BEHAVIOUR_VARIABLES, ...SANDBOX_VARIABLES, ...gate.env],
      tools: [
        'bash',
        'bwrap',
        'git',
        'go',
        'node',
        'python3',
        ...(workspace.match(['**/Cargo.toml']).length > 0 ? ['cargo'] : []),
      ],
      dependsOn: gate.dependsOn,
    },
    onRequest: !gate.verify,
    // Each run of the gate has a limit of its own.
    timeoutSeconds: 0,
  };
}

export async function runGateCheck(check: Check<Gate>, context: CheckContext): Promise<Outcome> {
  return (await import('./probe-gate.ts')).probeGate(check.options, context);
}
