import type { Command } from 'commander';

// PLACEHOLDER
export const addDoctor: (parent: Command) => void = () => undefined;
