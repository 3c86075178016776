import type { Command } from 'commander';
import { resolve } from 'node:path';
import { exitCodeOf } from '../../../libs/core/exit-code.ts';
import { coloursFor } from '../../../libs/report/colours.ts';
import { runEnvelope } from '../../../libs/report/json.ts';
import { jsonText } from '../../../libs/report/rows.ts';
import { runText } from '../../../libs/report/text.ts';
import { conclude } from '../conclude.ts';
import { fromTerminal, kindFlag, withRunFlags, type RunFlags } from '../run-flags.ts';

interface Flags extends RunFlags {
  json?: boolean;
  kind?: string[];
}

export function addVerify(program: Command): void {
  withRunFlags(program.command('verify'))
    .description('run every check that applies, without Nx')
    .argument('[dir]', 'the repository (default: the one that holds the current folder)')
    .addOption(kindFlag())
    .option('--json', 'print one JSON object')
    .action((dir: string | undefined, flags: Flags) => {
      const root = dir === undefined ? undefined : resolve(dir);
      return conclude({ tool: 'verify', json: flags.json, target: root }, async () => {
        const { verify } = await import('../../api/verify.ts');
        const run = await fromTerminal(flags, (options) => verify({ ...options, root, kinds: flags.kind }));
        process.stdout.write(
          flags.json ? jsonText(runEnvelope('verify', run)) : runText(run, coloursFor(process.stdout, process.env)),
        );
        return exitCodeOf(run);
      });
    });
}
