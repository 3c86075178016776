#!/usr/bin/env node
import { join } from 'node:path';
import { HOOK_BUNDLE, hookScript } from '../../libs/kinds/receipts/install/hook-script.ts';

const COMMAND_LINE = './cli.js';
const PACKAGE_ENTRY = './index.js';

const [group, command, ...flags] = process.argv.slice(2);

// The hook runs after every turn of an agent, so it loads neither the command line nor Node's loader of modules.
if (group === 'receipts' && command === 'hook' && !flags.includes('--help') && !flags.includes('-h')) {
  hookScript(join(__dirname, HOOK_BUNDLE)).runInThisContext()(require, () => import(PACKAGE_ENTRY));
} else void import(COMMAND_LINE);
