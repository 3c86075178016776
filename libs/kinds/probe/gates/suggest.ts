import type { Workspace } from '../../../core/workspace.ts';
import { usualCommands } from '../../../repo/tasks/usual-commands.ts';
import type { GateKind } from '../../../core/gate-kinds.ts';

export interface SuggestedGate {
  name: string;
  kind: GateKind;
  command: string;
}

/** Gates that the repository seems to have. Nothing is run. */
export function suggestGates(workspace: Workspace): SuggestedGate[] {
  const secrets = { source: 'gitleaks', kind: 'secrets', command: 'gitleaks git --verbose' } as const;
  // Faults can be planted only in JavaScript, Python, Go and Rust.
  const usual = usualCommands(workspace).filter(({ source }) => !['jvm', 'composer'].includes(source));
  const found = [...usual, ...(workspace.isFile('.gitleaks.toml') ? [secrets] : [])];
  return found.map(({ source, kind, command }, index) => {
    const isFirst = found.findIndex((other) => other.kind === kind) === index;
    return { name: isFirst ? kind : `${kind}-${source}`, kind, command };
  });
}
