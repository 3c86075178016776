import { VerigraphError, couldNotRunFinding } from '../../libs/core/error.ts';
import { EXIT } from '../../libs/core/exit-code.ts';
import { coloursFor } from '../../libs/report/colours.ts';
import { findingText } from '../../libs/report/finding-text.ts';
import { envelope, jsonText, rowOf } from '../../libs/report/rows.ts';
import { Interrupted } from '../../libs/runtime/pool/interruptible.ts';
import { findRoot } from '../../libs/repo/files/paths.ts';

export interface JsonOutput {
  tool: string;
  json?: boolean;
  /** Absolute. Default: the repository's root. */
  target?: string;
}

/**
 * Runs a command's body and sets the exit code that it returns. An error means "could not run": it goes to stderr,
 * and under `--json` also to stdout, as the usual object with one row.
 */
export async function conclude(output: JsonOutput, body: () => Promise<number>): Promise<void> {
  // If the body never settles, the process must not end as if it had passed.
  process.exitCode = EXIT.couldNotRun;
  try {
    process.exitCode = await body();
  } catch (error) {
    if (error instanceof Interrupted) {
      process.stderr.write('Interrupted.\n');
      process.exitCode = EXIT.interrupted;
      return;
    }
    const finding = couldNotRunFinding(error);
    if (output.json)
      process.stdout.write(jsonText(envelope(output.tool, output.target ?? findRoot('.'), [rowOf(finding)])));
    if (error instanceof VerigraphError) console.error(findingText(finding, coloursFor(process.stderr, process.env)));
    else console.error(error);
  }
}
