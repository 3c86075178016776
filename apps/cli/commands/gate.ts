import type { Command } from 'commander';

// PLACEHOLDER
export const addGate: (parent: Command) => void = () => undefined;
