import { Command } from 'commander';
import { packageVersion } from '../../libs/core/package-files.ts';
import { addAudit } from './commands/audit.ts';
import { addBaseline } from './commands/baseline.ts';
import { addCache } from './commands/cache.ts';
import { addDocex } from './commands/docex.ts';
import { addDoctor } from './commands/doctor.ts';
import { addGate } from './commands/gate.ts';
import { addInit } from './commands/init.ts';
import { addInputs } from './commands/inputs.ts';
import { addMcp } from './commands/mcp.ts';
import { addProbeCards } from './commands/probe-cards.ts';
import { addProbeGate } from './commands/probe-gate.ts';
import { addReceipts } from './commands/receipts.ts';
import { addReport } from './commands/report.ts';
import { addReview } from './commands/review.ts';
import { addVerify } from './commands/verify.ts';

export const program = new Command('verigraph')
  .description('Makes "done" provable: checks a repository, its docs, its acceptance criteria and its own gates.')
  .version(packageVersion())
  .showHelpAfterError('Add --help for the usage.')
  .addHelpText('after', '\nExit codes: 0 passed, 1 findings, 2 could not run, 130 interrupted.')
  .exitOverride();

// Each command loads what it needs only when it runs.
for (const add of [addInit, addVerify, addReview, addDoctor, addDocex, addGate]) add(program);
const probe = program.command('probe').description('see whether checkers and gates notice a planted fault');
for (const add of [addProbeCards, addProbeGate]) add(probe);
for (const add of [addAudit, addReceipts, addBaseline, addReport, addInputs, addCache, addMcp]) add(program);
