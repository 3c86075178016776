import type { Command } from 'commander';

// PLACEHOLDER
export const addCache: (parent: Command) => void = () => undefined;
