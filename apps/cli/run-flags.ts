import { InvalidArgumentError, Option, type Command } from 'commander';
import { printable } from '../../libs/report/finding-text.ts';
import { interruptible } from '../../libs/runtime/pool/interruptible.ts';
import { SANDBOX_MODES, type SandboxMode } from '../../libs/runtime/sandbox/mode.ts';
import type { RunOptions } from '../api/run-options.ts';

export interface RunFlags {
  jobs?: number;
  sandbox?: SandboxMode;
}

const CLEAR_LINE = '\r\u001B[K';

export function sandboxFlag(): Option {
  return new Option('--sandbox <mode>', 'override the configured sandbox mode').choices(SANDBOX_MODES);
}

export function withRunFlags(command: Command): Command {
  return command
    .option('--jobs <n>', 'checks to run at once (default: one for each core)', positiveInteger)
    .addOption(sandboxFlag());
}

export function kindFlag(): Option {
  return new Option('--kind <kinds>', 'run only these kinds of check, separated by commas').argParser(commaList);
}

export function commaList(text: string): string[] {
  return text.split(',');
}

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number, 1 or more.');
  return Number(text);
}

/** Gives `work` the options for a run from a terminal: it stops on Ctrl-C, and shows progress on a TTY. */
export async function fromTerminal<Value>(
  { jobs, sandbox }: RunFlags,
  work: (options: RunOptions) => Promise<Value>,
): Promise<Value> {
  const { stderr } = process;
  const show = (text: string): void => {
    if (stderr.isTTY && process.env.TERM !== 'dumb')
      stderr.write(CLEAR_LINE + text.slice(0, Math.max(stderr.columns - 1, 40)));
  };
  const onResult: RunOptions['onResult'] = (result, { done, total }) =>
    show(`${done}/${total} ${printable(result.check)}`);
  show('Checking…');
  try {
    return await interruptible((signal) => work({ jobs, sandbox, signal, onResult }));
  } finally {
    show('');
  }
}
