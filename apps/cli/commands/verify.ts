import type { Command } from 'commander';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { exitCodeOf } from '../../../libs/core/exit-code.ts';
import { BASELINE_FOLDER, CONFIG_FILE, findRoot, relativePath } from '../../../libs/repo/files/paths.ts';
import { coloursFor } from '../../../libs/report/colours.ts';
import { runEnvelope } from '../../../libs/report/json.ts';
import { jsonText } from '../../../libs/report/rows.ts';
import { runText } from '../../../libs/report/text.ts';
import { conclude } from '../conclude.ts';
import { fromTerminal, kindFlag, withRunFlags, type RunFlags } from '../run-flags.ts';

interface Flags extends RunFlags {
  json?: boolean;
  kind?: string[];
  project?: string;
  outDir?: string;
}

export function addVerify(program: Command): void {
  withRunFlags(program.command('verify'))
    .description('run every check that applies, without Nx')
    .argument('[dir]', 'the repository, or a project in it (default: the repository of the current folder)')
    .addOption(kindFlag())
    .option('--project <name>', "judge one project or folder against the repository's baseline")
    .option('--out-dir <folder>', 'where results are stored (default: .verigraph/out)')
    .option('--json', 'print one JSON object')
    .action((dir: string | undefined, flags: Flags) => {
      const { root, project } = dir === undefined ? {} : placeOf(resolve(dir));
      return conclude({ tool: 'verify', json: flags.json, target: root }, async () => {
        const { verify } = await import('../../api/verify.ts');
        const run = await fromTerminal(flags, (options) =>
          verify({ ...options, root, outDir: flags.outDir, kinds: flags.kind, project: flags.project ?? project }),
        );
        process.stdout.write(
          flags.json ? jsonText(runEnvelope('verify', run)) : runText(run, coloursFor(process.stdout, process.env)),
        );
        return exitCodeOf(run);
      });
    });
}

/** A folder with no set-up of its own, inside a repository that has one, is a project of that repository. */
function placeOf(folder: string): { root?: string; project?: string } {
  const isSetUp = (at: string): boolean => [CONFIG_FILE, BASELINE_FOLDER].some((name) => existsSync(join(at, name)));
  const root = findRoot(folder);
  const isProject = existsSync(folder) && !isSetUp(folder) && isSetUp(root);
  return isProject ? { root, project: relativePath(root, folder) } : { root: folder };
}
