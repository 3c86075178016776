import type { Command } from 'commander';

// PLACEHOLDER
export const addReport: (parent: Command) => void = () => undefined;
