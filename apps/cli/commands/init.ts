import type { Command } from 'commander';

// PLACEHOLDER
export const addInit: (parent: Command) => void = () => undefined;
