import type { Command } from 'commander';

// PLACEHOLDER
export const addAudit: (parent: Command) => void = () => undefined;
