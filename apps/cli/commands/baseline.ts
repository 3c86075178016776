import type { Command } from 'commander';

// PLACEHOLDER
export const addBaseline: (parent: Command) => void = () => undefined;
