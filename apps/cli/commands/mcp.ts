import type { Command } from 'commander';

// PLACEHOLDER
export const addMcp: (parent: Command) => void = () => undefined;
