import { VerigraphError } from '../../../core/error.ts';
import { nearMiss } from '../../../core/near-miss.ts';
import { GATE_KINDS, type GateKind } from '../../../core/gate-kinds.ts';
import { gateSchema, type Gate, type GateSettings } from './settings.ts';

export interface GateChoice {
  /** A gate in `verigraph.json`, or a name for the one in `command`. Default: every configured gate. */
  name?: string;
  /** The kind of `command`. Alone, it chooses the configured gates of this kind. */
  kind?: GateKind;
  /** A shell command to probe, in place of a configured one. */
  command?: string;
  /** `quick`, `all`, or the names of faults. Default: the configured ones, or `quick`. */
  faults?: 'quick' | 'all' | string[];
  /** How long one run of the gate may take. */
  timeoutSeconds?: number;
}

/** Nothing when no gate is configured or asked for. */
export function chooseGates(configured: Record<string, GateSettings>, choice: GateChoice): Gate[] {
  const { name, kind, command, faults, timeoutSeconds } = choice;
  const overrides = { ...(faults && { faultsNow: faults }), ...(timeoutSeconds && { timeoutSeconds }) };
  const gates = Object.entries(configured).map(([key, settings]): Gate => ({ name: key, ...settings }));
  const named = gates.find((gate) => gate.name === name);
  if (command !== undefined) return [{ ...adHocGate(command, named, choice), ...overrides }];

  const chosen = gates.filter((gate) => (name ?? gate.name) === gate.name && (kind ?? gate.kind) === gate.kind);
  if (chosen.length > 0 || gates.length === 0) return chosen.map((gate) => ({ ...gate, ...overrides }));
  const names = gates.map((gate) => gate.name);
  const meant = named || name === undefined ? undefined : nearMiss(name, names);
  throw new VerigraphError(
    `No ${kind ?? 'configured'} gate ${name === undefined ? 'is configured' : `is called "${name}"`}.`,
    {
      advice: meant
        ? `Did you mean "${meant}"?`
        : `The gates are: ${names.join(', ')}. Give another with --kind and --command.`,
    },
  );
}

function adHocGate(command: string, named: Gate | undefined, choice: GateChoice): Gate {
  const kind = choice.kind ?? named?.kind ?? GATE_KINDS.find((known) => known === choice.name);
  if (!kind)
    throw new VerigraphError('--command needs --kind.', { advice: `The kinds are: ${GATE_KINDS.join(', ')}.` });
  if (command.trim() === '')
    throw new VerigraphError('The command is empty.', {
      advice: 'Give --command the command to probe, such as "npm test".',
    });
  const settings = named?.kind === kind ? { ...named, command } : gateSchema.parse({ kind, command });
  return { ...settings, name: choice.name ?? kind, adHoc: true };
}
