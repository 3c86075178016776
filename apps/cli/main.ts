import { CommanderError } from 'commander';
import { errorCodeOf } from '../../libs/core/error.ts';
import { EXIT } from '../../libs/core/exit-code.ts';
import { program } from './program.ts';

process.stdout.on('error', (error) => {
  // A reader such as `head` may leave early; the exit code still counts.
  if (errorCodeOf(error) !== 'EPIPE') throw error;
});

// A write past the limit on file size then fails with an error that names the file, and does not kill the process.
process.on('SIGXFSZ', () => undefined);

// Node exits 0 when a command waits for something that can no longer happen, and that must not look like a pass.
// This waits for `exit`, because the MCP server takes `beforeExit` as its cue to finish.
function reportUnfinished(exitCode: number): void {
  if (exitCode !== 0) return;
  console.error('verigraph stopped before it had finished the command.');
  process.exitCode = EXIT.couldNotRun;
}

async function main(): Promise<void> {
  process.once('exit', reportUnfinished);
  try {
    await program.parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError)) console.error(error);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.passed : EXIT.couldNotRun;
  }
  process.off('exit', reportUnfinished);
}

void main();
