export const GATE_KINDS = ['test', 'lint', 'format', 'types', 'build', 'secrets'] as const;

export type GateKind = (typeof GATE_KINDS)[number];
