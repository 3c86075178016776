import type { Command } from 'commander';
import { resolve } from 'node:path';
import { EXIT } from '../../../libs/core/exit-code.ts';
import { hasError } from '../../../libs/core/finding.ts';
import { coloursFor } from '../../../libs/report/colours.ts';
import { findingText, mark, printable } from '../../../libs/report/finding-text.ts';
import { envelope, jsonText, rowOf } from '../../../libs/report/rows.ts';
import { findRoot, relativePath } from '../../../libs/repo/files/paths.ts';
import type * as Api from '../../api/baseline.ts';
import { conclude } from '../conclude.ts';
import { commaList, fromTerminal, kindFlag, withRunFlags, type RunFlags } from '../run-flags.ts';

interface Flags extends RunFlags {
  json?: boolean;
  kind?: string[];
}

export function addBaseline(program: Command): void {
  const baseline = program.command('baseline').description('record, tighten and guard the known debt');
  const subcommand = (name: string, description: string): Command =>
    baseline.command(name).description(description).option('--json', 'print one JSON object');

  withRunFlags(subcommand('init', "record today's debt; from then on a new finding of those rules is an error")).action(
    (flags: Flags) => present(flags, EXIT.couldNotRun, (api) => fromTerminal(flags, api.initBaseline)),
  );

  withRunFlags(
    subcommand('tighten', 'drop the entries that are fixed, mend merge conflicts, and convert an earlier format'),
  )
    .addOption(kindFlag())
    .action((flags: Flags) =>
      present(flags, EXIT.couldNotRun, (api) =>
        fromTerminal(flags, (options) => api.tightenBaseline({ ...options, kinds: flags.kind })),
      ),
    );

  withRunFlags(subcommand('accept', 'add the new findings to the baseline, on purpose'))
    .argument('[paths...]', 'accept only findings in these files or folders')
    .requiredOption('--reason <text>', 'why the debt is accepted; it is stored with each entry')
    .option('--rule <rules>', 'accept only findings of these rules, separated by commas', commaList)
    .addOption(kindFlag())
    .action((given: string[], flags: Flags & { reason: string; rule?: string[] }) => {
      const paths = given.length > 0 ? given.map((path) => relativePath(findRoot('.'), resolve(path))) : undefined;
      const choice = { reason: flags.reason, rules: flags.rule, kinds: flags.kind, paths };
      return present(flags, EXIT.couldNotRun, (api) =>
        fromTerminal(flags, (options) => api.acceptDebt({ ...options, ...choice })),
      );
    });

  withRunFlags(subcommand('adopt', "ratchet the rules that the baseline does not list yet, with today's debt"))
    .option('--rule <rules>', 'adopt only these rules, separated by commas', commaList)
    .action((flags: Flags & { rule?: string[] }) =>
      present(flags, EXIT.couldNotRun, (api) =>
        fromTerminal(flags, (options) => api.adoptRules({ ...options, rules: flags.rule })),
      ),
    );

  subcommand('guard', 'fail if the debt grew, or the ratchet was removed, since the merge base')
    .requiredOption('--base <ref>', 'the branch or commit that the change will be merged into')
    .option('--allow-accepted', 'let through, and list, the new entries that have a reason')
    .action((flags: Flags & Api.GuardOptions) => present(flags, EXIT.findings, (api) => api.guardBaseline(flags)));
}

function present(
  { json }: Flags,
  exitOnError: number,
  work: (api: typeof Api) => Promise<Api.BaselineReport>,
): Promise<void> {
  return conclude({ tool: 'baseline', json }, async () => {
    const { summary, findings, changed } = await work(await import('../../api/baseline.ts'));
    const level = hasError(findings) ? 'error' : 'ok';
    const colours = coloursFor(process.stdout, process.env);
    const { attributed } = await import('../../../libs/engine/attribution.ts');
    const { openWorkspace } = await import('../../api/run-options.ts');
    const placed = json ? await attributed(openWorkspace({}), findings) : findings;
    const rows = [...placed.map(rowOf), { id: 'baseline', level: 'info' as const, message: summary }];
    const lines = [
      ...findings.map((it) => findingText(it, colours)),
      `${mark(level, colours)} ${printable(summary)}\n`,
    ];
    process.stdout.write(json ? jsonText({ ...envelope('baseline', findRoot('.'), rows), changed }) : lines.join('\n'));
    return level === 'error' ? exitOnError : EXIT.passed;
  });
}
