import { Option, type Command } from 'commander';
import { resolve } from 'node:path';
import { EXIT } from '../../../libs/core/exit-code.ts';
import { printable } from '../../../libs/report/finding-text.ts';
import { jsonText } from '../../../libs/report/rows.ts';
import type { AuditOptions } from '../../api/audit.ts';
import { conclude } from '../conclude.ts';

type Flags = AuditOptions & { json?: boolean };

const SELF_CHECK_FAILED = 1;
const REJECTED = 3;

export function addAudit(program: Command): void {
  program
    .command('audit')
    .description("list what a package's code can do, as an audit record")
    .requiredOption('--plugin <dir>', "the package's folder")
    .option('--out <dir>', 'write the record to this folder instead of printing it')
    .option('--stamp <yyyyMMdd-HHmmss>', "the time in the record's name (default: now)")
    .addOption(
      new Option('--recommendation <value>', "in place of the scan's own").choices(['approve', 'review', 'reject']),
    )
    .option('--json', 'print one JSON object')
    .addHelpText('after', '\nExit codes: 0 recorded, 1 the self-check failed, 2 could not run, 3 recorded as reject.')
    .action(async (flags: Flags) => {
      const { SelfCheckFailure } = await import('../../../libs/kinds/audit/index.ts');
      let failure: unknown;
      await conclude({ tool: 'audit-kit', json: flags.json, target: resolve(flags.plugin) }, () =>
        run(flags).catch((error: unknown) => Promise.reject((failure = error))),
      );
      if (failure instanceof SelfCheckFailure) process.exitCode = SELF_CHECK_FAILED;
    });
}

async function run(flags: Flags): Promise<number> {
  const { audit } = await import('../../api/audit.ts');
  const { record, ...summary } = await audit(flags);
  const { filename, outPath, verdict, recommendation } = summary;
  if (flags.json) process.stdout.write(jsonText(summary));
  else if (outPath === null) process.stdout.write(`=== ${filename} ===\n\n${record}`);
  else process.stdout.write(`Wrote ${printable(outPath)}\nVerdict: ${verdict}. Recommendation: ${recommendation}.\n`);
  return recommendation === 'reject' ? REJECTED : EXIT.passed;
}
