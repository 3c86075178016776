import type { Command } from 'commander';

// PLACEHOLDER
export const addReceipts: (parent: Command) => void = () => undefined;
