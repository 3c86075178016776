import type { Command } from 'commander';

// PLACEHOLDER
export const addProbeCards: (parent: Command) => void = () => undefined;
