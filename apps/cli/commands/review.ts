import type { Command } from 'commander';
import { EXIT, exitCodeOf } from '../../../libs/core/exit-code.ts';
import { plural } from '../../../libs/core/plural.ts';
import { findRoot } from '../../../libs/repo/files/paths.ts';
import { coloursFor } from '../../../libs/report/colours.ts';
import { findingText, mark } from '../../../libs/report/finding-text.ts';
import { envelope, jsonText, rowOf } from '../../../libs/report/rows.ts';
import { conclude } from '../conclude.ts';
import { fromTerminal, sandboxFlag, type RunFlags } from '../run-flags.ts';

interface Flags extends RunFlags {
  base?: string;
  run: boolean;
  json?: boolean;
}

export function addReview(program: Command): void {
  const review = withReviewFlags(program.command('review'))
    .description("judge a change by its base: run the base's tests on the new code, and find checks that were weakened")
    .action((flags: Flags) => conclude({ tool: 'review', json: flags.json }, () => printReview(flags)));

  withReviewFlags(review.command('accept'))
    .description('record a reason for the errors that stand now, in .verigraph/waivers')
    .requiredOption('--reason <text>', 'why the change is right; every report shows it')
    .action((_own, command: Command) => {
      // `review` has the same flags, and takes them even when they follow `accept`.
      const flags = command.optsWithGlobals<Flags & { reason: string }>();
      return conclude({ tool: 'review', json: flags.json }, () => printWaiver(flags));
    });
}

function withReviewFlags(command: Command): Command {
  return command
    .option('--base <ref>', 'the branch or commit that the change will be merged into (default: the default branch)')
    .option('--no-run', 'run no tests and no examples')
    .option('--json', 'print one JSON object')
    .addOption(sandboxFlag());
}

async function printReview({ base, run: shouldRun, json, sandbox }: Flags): Promise<number> {
  const { review } = await import('../../api/review.ts');
  const run = await fromTerminal({ sandbox }, (options) => review({ ...options, base, run: shouldRun }));
  const text = json
    ? jsonText((await import('../../../libs/report/json.ts')).runEnvelope('review', run))
    : (await import('../print/review.ts')).reviewText(run, coloursFor(process.stdout, process.env));
  process.stdout.write(text);
  return exitCodeOf(run);
}

async function printWaiver({ base, run, json, sandbox, reason }: Flags & { reason: string }): Promise<number> {
  const { acceptReview } = await import('../../api/review.ts');
  const { file, findings } = await fromTerminal({ sandbox }, (options) =>
    acceptReview({ ...options, base, run, reason }),
  );
  const waived = findings.map((finding) => ({ ...finding, level: 'info' as const, advice: undefined }));
  const summary = file
    ? `Waived ${plural(waived.length, 'error')} in ${file}. Commit that file with the change.`
    : 'The review found no error to waive, so nothing was written.';
  const colours = coloursFor(process.stdout, process.env);
  const rows = [...waived.map(rowOf), { id: 'waiver', level: 'info' as const, message: summary }];
  process.stdout.write(
    json
      ? jsonText({ ...envelope('review', findRoot('.'), rows), changed: file ? [file] : [] })
      : [...waived.map((finding) => findingText(finding, colours)), `${mark('ok', colours)} ${summary}\n`].join('\n'),
  );
  return EXIT.passed;
}
