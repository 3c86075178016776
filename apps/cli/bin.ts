#!/usr/bin/env node
import { createRequire } from 'node:module';

const COMMAND_LINE = './cli.cjs';
const HOOK = './receipts-hook.cjs';

const [group, command, ...flags] = process.argv.slice(2);

// The hook runs after every turn of an agent, so it has a small bundle of its own.
const isHook = group === 'receipts' && command === 'hook' && !flags.includes('--help') && !flags.includes('-h');
createRequire(__filename)(isHook ? HOOK : COMMAND_LINE);
