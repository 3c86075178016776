import { Option, type Command } from 'commander';
import { resolve } from 'node:path';
import { EXIT, exitCodeOf } from '../../../libs/core/exit-code.ts';
import { NO_COLOURS, coloursFor } from '../../../libs/report/colours.ts';
import { printable } from '../../../libs/report/finding-text.ts';
import { REPORT_FORMATS, render, type ReportFormat } from '../../../libs/report/formats.ts';
import { headline } from '../../../libs/report/totals.ts';
import type { NarrowOptions } from '../../api/report.ts';
import { conclude } from '../conclude.ts';

interface Flags extends NarrowOptions {
  format: ReportFormat;
  out?: string;
  outDir?: string;
  exitZero?: boolean;
}

export function addReport(program: Command): void {
  program
    .command('report')
    .description('render the stored results that match the current files; runs no check')
    .argument('[dir]', 'the repository (default: the one that holds the current folder)')
    .addOption(new Option('--format <format>', 'what to render').choices(REPORT_FORMATS).default('text'))
    .addOption(new Option('--json', 'the same as --format json').implies({ format: 'json' }))
    .option('--out <file>', 'write to this file instead of stdout')
    .option('--out-dir <folder>', 'where results are stored (default: .verigraph/out)')
    .option('--base <ref>', 'leave out the warnings that the change did not add, and show the change in known debt')
    .option('--project <name>', 'show only the findings of this project')
    .option('--owner <owner>', 'show only the findings in files that CODEOWNERS gives to this owner')
    .option('--exit-zero', 'exit 0 once the report is written, whatever its verdict')
    .action((dir: string | undefined, { format, out, outDir, exitZero, base, project, owner }: Flags) => {
      const root = dir === undefined ? undefined : resolve(dir);
      return conclude({ tool: 'report', json: format === 'json' && out === undefined, target: root }, async () => {
        const { storedResults } = await import('../../api/verify.ts');
        const { narrowRun } = await import('../../api/report.ts');
        const stored = await storedResults({ root, outDir });
        const run = await narrowRun(stored, { base, project, owner });
        if (run.results.length === 0 && run.notRun.length > 0)
          run.notes.push('Run `verigraph verify`, or the Nx targets, before the report.');
        if (out === undefined) {
          process.stdout.write(await render(run, format, coloursFor(process.stdout, process.env)));
        } else {
          const { writeAtomic } = await import('../../../libs/repo/files/write.ts');
          writeAtomic(out, await render(run, format, NO_COLOURS));
          process.stderr.write(`Wrote ${printable(out)}. ${headline(run)}\n`);
        }
        return exitZero ? EXIT.passed : exitCodeOf(run);
      });
    });
}
