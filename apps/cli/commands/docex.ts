import { Option, type Command } from 'commander';
import { resolve } from 'node:path';
import { VerigraphError, couldNotRunFinding } from '../../../libs/core/error.ts';
import { EXIT } from '../../../libs/core/exit-code.ts';
import { coloursFor } from '../../../libs/report/colours.ts';
import { envelope, jsonText, rowOf } from '../../../libs/report/rows.ts';
import { findRoot } from '../../../libs/repo/files/paths.ts';
import { conclude } from '../conclude.ts';
import { adoptionText, examplesText, fenceListText } from '../print/docex.ts';
import { fromTerminal, withRunFlags, type RunFlags } from '../run-flags.ts';

interface Flags extends RunFlags {
  json?: boolean;
  list?: boolean;
  update?: boolean;
  write?: boolean;
  report?: string;
}

export function addDocex(program: Command): void {
  const docex = withRunFlags(program.command('docex'))
    .description('run the examples in Markdown files, and compare what they print')
    .argument('[files...]', 'files, folders or patterns (default: the configured documents)')
    .option('--list', 'list every fence with its language and label, and run nothing')
    .addOption(
      new Option('--update', 'rewrite the outputs and stated results that differ, for a person to review').conflicts(
        'list',
      ),
    )
    .option('--report <file>', 'also write the JSON object to a file')
    .option('--json', 'print one JSON object')
    .addHelpText('after', '\nExit codes: 0 passed, 1 an example failed, 2 a label is wrong or it could not run.')
    .action((names: string[], flags: Flags) =>
      conclude({ tool: 'docex', json: flags.json }, async () => {
        const files = names.map((name) => resolve(name));
        const answer = flags.list ? list(files) : run(files, flags);
        const { report, text, exitCode } = await answer.catch(async (error: unknown) => {
          // An earlier run's report would read as this run's.
          await writeReport(flags, envelope('docex', findRoot('.'), [rowOf(couldNotRunFinding(error))]));
          throw error;
        });
        process.stdout.write(flags.json ? jsonText(report) : text());
        await writeReport(flags, report);
        return exitCode;
      }),
    );
  docex
    .command('adopt')
    .description('try the unlabelled fences in the sandbox, and propose labels for those that work')
    .argument('[files...]', 'files, folders or patterns (default: the configured documents)')
    .option('--write', 'write the proposal into verigraph.json and the documents')
    .option('--json', 'print one JSON object')
    .action((names: string[], _, command: Command) => {
      const flags = command.optsWithGlobals<Flags>();
      return conclude({ tool: 'docex', json: flags.json }, () =>
        adopt(
          names.map((name) => resolve(name)),
          flags,
        ),
      );
    });
}

async function adopt(files: string[], flags: Flags): Promise<number> {
  if (flags.sandbox === 'off')
    throw new VerigraphError('adopt runs code that nobody has reviewed, so it runs only in the sandbox.');
  const { adoptFences } = await import('../../api/docex.ts');
  const report = await fromTerminal(flags, (options) => adoptFences({ ...options, files, write: flags.write }));
  process.stdout.write(flags.json ? jsonText(report) : adoptionText(report, coloursFor(process.stdout, process.env)));
  await writeReport(flags, report);
  return report.summary.error > 0 ? EXIT.couldNotRun : EXIT.passed;
}

async function writeReport({ report: path }: Flags, report: unknown): Promise<void> {
  if (!path) return;
  const { writeAtomic } = await import('../../../libs/repo/files/write.ts');
  writeAtomic(path, jsonText(report));
}

interface Answer {
  report: unknown;
  text(): string;
  exitCode: number;
}

async function run(files: string[], flags: Flags): Promise<Answer> {
  const { docex } = await import('../../api/docex.ts');
  const answer = await fromTerminal(flags, (options) => docex({ ...options, files, update: flags.update }));
  return { ...answer, text: () => examplesText(answer.run, answer.report, coloursFor(process.stdout, process.env)) };
}

async function list(files: string[]): Promise<Answer> {
  const { listFences } = await import('../../api/docex.ts');
  const report = await listFences({ files });
  return { report, text: () => fenceListText(report, coloursFor(process.stdout, process.env)), exitCode: EXIT.passed };
}
