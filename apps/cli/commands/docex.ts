import type { Command } from 'commander';

// PLACEHOLDER
export const addDocex: (parent: Command) => void = () => undefined;
