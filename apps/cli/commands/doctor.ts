import type { Command } from 'commander';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { EXIT } from '../../../libs/core/exit-code.ts';
import { coloursFor } from '../../../libs/report/colours.ts';
import { printable } from '../../../libs/report/finding-text.ts';
import { jsonText } from '../../../libs/report/rows.ts';
import { isFolder } from '../../../libs/repo/files/disk.ts';
import { CONFIG_FILE, findRoot } from '../../../libs/repo/files/paths.ts';
import { conclude } from '../conclude.ts';

interface Flags {
  strict?: boolean;
  baseline?: boolean;
  json?: boolean;
}

const EXIT_CODES = `
Exit codes:
  0  no check is an error, or the totals were written
  1  a check is an error, or the write was refused
  2  could not run: not a directory, an unknown flag, bad configuration`;

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description('see whether the repository can verify work at all')
    .argument('[dir]', 'the folder to examine', '.')
    .option('--strict', 'treat every warning as an error')
    .option('--baseline', 'write the counts of escape hatches and skips to .verify-baseline.json; they only go down')
    .option('--json', 'print one JSON object')
    .addHelpText('after', EXIT_CODES)
    .action((dir: string, flags: Flags) => {
      const root = resolve(dir);
      // verify-doctor prints nothing on stdout for this error, even with --json.
      const json = flags.json && isFolder(root);
      return conclude({ tool: 'verify-doctor', json, target: root }, () =>
        (flags.baseline ? record : examine)(root, flags),
      );
    });
}

async function examine(root: string, { strict, json }: Flags): Promise<number> {
  const [{ doctor }, { reportText }] = await Promise.all([import('../../api/doctor.ts'), import('../print/doctor.ts')]);
  const report = await doctor({ root, strict });
  process.stdout.write(json ? jsonText(report) : reportText(report, coloursFor(process.stdout, process.env)));
  if (!json) warnOfSubfolder(root);
  return report.summary.error > 0 ? EXIT.findings : EXIT.passed;
}

/** The other commands look upwards for the repository, so a user may not expect this one to stay put. */
function warnOfSubfolder(folder: string): void {
  const top = findRoot(folder);
  if (top === folder || !existsSync(join(top, CONFIG_FILE))) return;
  console.error(printable(`Note: this examined one folder, without the configuration and the baseline in ${top}.`));
}

async function record(root: string, { json }: Flags): Promise<number> {
  const [{ recordDoctorTotals }, { rowLine }] = await Promise.all([
    import('../../api/doctor.ts'),
    import('../print/doctor.ts'),
  ]);
  const report = await recordDoctorTotals({ root });
  if (json) process.stdout.write(jsonText(report));
  for (const row of json ? [] : report.results) {
    const stream = row.advice ? process.stderr : process.stdout;
    stream.write(`${rowLine(row, coloursFor(stream, process.env))}\n`);
    if (row.advice) stream.write(`      → ${printable(row.advice)}\n`);
  }
  return report.summary.error > 0 ? EXIT.findings : EXIT.passed;
}
