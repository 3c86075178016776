/** What a team's own command can check. The command line lists these before any kind is loaded. */
export const GATE_KINDS = ['test', 'lint', 'format', 'types', 'build', 'secrets'] as const;

export type GateKind = (typeof GATE_KINDS)[number];
