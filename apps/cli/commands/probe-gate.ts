import type { Command } from 'commander';

// PLACEHOLDER
export const addProbeGate: (parent: Command) => void = () => undefined;
