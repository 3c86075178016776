#!/usr/bin/env node
const COMMAND_LINE = './cli.js';
const RECEIPTS_HOOK = './receipts-hook.cjs';

const [group, command, ...flags] = process.argv.slice(2);

// The hook runs after every turn of an agent, so it loads neither the command line nor the module loader.
if (group === 'receipts' && command === 'hook' && !flags.includes('--help') && !flags.includes('-h'))
  module.require(RECEIPTS_HOOK);
else void import(COMMAND_LINE);
