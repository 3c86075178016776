#!/usr/bin/env node
import { createRequire } from 'node:module';

const COMMAND_LINE = './cli.js';
const HOOK = './receipts-hook.cjs';

const [group, command, ...flags] = process.argv.slice(2);

// The hook runs after every turn of an agent, so it has a small bundle of its own.
if (group === 'receipts' && command === 'hook' && !flags.includes('--help') && !flags.includes('-h'))
  createRequire(__filename)(HOOK);
else void import(COMMAND_LINE);
