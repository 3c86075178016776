import { posix } from 'node:path';
import { OWNER_VARIABLE } from '../../../runtime/process/ownership.ts';
import { shellQuote } from '../../../repo/shell/quote.ts';
import type { Environment } from '../../../core/workspace.ts';
import type { Language } from '../languages.ts';
import { endLine } from './capture.ts';

/** One block, as the supervisor sees it. Paths are absolute. */
export interface Step {
  /** Its place among the document's blocks, which is also the name of its FIFO. */
  id: number;
  language: Language;
  file: string;
  fifo: string;
  owner: string;
  /** Our runner for its language, if it needs one. */
  runner?: string;
  /** Set when it runs in a process shared with other blocks. It names that process's two FIFOs. */
  channel?: string;
}

// `kill 0` in a block reaches the whole process group. A handler, unlike an ignored signal, is not inherited.
const SURVIVE_GROUP_SIGNALS = 'trap : HUP INT TERM';

const PYTHON_PATH = 'PYTHONPATH="$PWD:${PYTHONPATH-}"';

/** `sessionFile` is where the script will be saved, when the blocks share a shell. */
export function supervisorScript(
  steps: readonly Step[],
  token: string,
  env: Environment,
  sessionFile: string | undefined,
): { shell: string; script: string } {
  const variables = Object.entries(env).map(([name, value = '']) => `${name}=${shellQuote(value)}`);
  // The token in the log shows that the shell started. A session reads the script again, and must skip this then.
  const once = `__docex_next=0; echo ${token}; unset OLDPWD; export ${variables.join(' ')}`;
  const start = `if [ -z "\${__docex_next-}" ]; then ${once}; fi\n`;
  if (!sessionFile) return { shell: '/bin/sh', script: start + separateBlocksScript(steps, token) };
  const isBash = steps.some(({ language }) => language.command[0] === 'bash');
  return { shell: isBash ? 'bash' : 'sh', script: start + sessionScript(steps, token, sessionFile, isBash) };
}

/** Starts a fresh interpreter for each block. */
function separateBlocksScript(steps: readonly Step[], token: string): string {
  const lines = steps.map((step) => {
    const fifo = shellQuote(step.fifo);
    const command = step.channel ? sharedCommandOf(step, steps) : `${ownerOf(step)} ${commandOf(step)}`;
    return `${command} >${fifo} 2>&1; printf ${endLine(token)} >${fifo}`;
  });
  return [SURVIVE_GROUP_SIGNALS, ...lines, ''].join('\n');
}

/**
 * A script that is itself the document's shell. A failing block ends that shell, as errexit must; its exit trap then
 * reads the script again in a subshell, which keeps the variables, functions and folder, and goes on with the next.
 */
function sessionScript(steps: readonly Step[], token: string, self: string, hasPipefail: boolean): string {
  const quietly = (commands: string): string => `{ ${commands}; } 2>/dev/null`;
  const end = quietly(`command printf ${endLine(token)} >"$__docex_fifo"; set +evx`);
  const blocks = steps.map((step, index) => {
    const isShell = step.language.family === 'shell';
    const pipefail = hasPipefail ? ` ${step.language.command[0] === 'bash' ? '-' : '+'}o pipefail` : '';
    return [
      `case $__docex_next in ${index}) __docex_next=${index + 1} __docex_fifo=${shellQuote(step.fifo)}`,
      `exec >"$__docex_fifo" 2>&1 </dev/null; export ${ownerOf(step)}`,
      isShell
        ? `set -e${pipefail}; . ${shellQuote(step.file)}`
        : step.channel
          ? sharedCommandOf(step, steps)
          : `(${commandOf(step)})`,
      `${end}; esac`,
    ].join('\n');
  });
  const resume = `case $__docex_next in done) ;; *) ${end}; (. ${shellQuote(self)}); exit $?; esac`;
  return [`trap ${shellQuote(resume)} EXIT`, ...blocks, '__docex_next=done', ''].join('\n');
}

function ownerOf({ owner }: Step): string {
  return `${OWNER_VARIABLE}=${shellQuote(owner)}`;
}

/**
 * Asks the shared process to run the block, and ends with the block's exit code. A loop in the background starts that
 * process, and when the process dies, the loop answers for it and starts another for the next block.
 */
function sharedCommandOf(step: Step, steps: readonly Step[]): string {
  const { id, language, runner = '', channel = '' } = step;
  const [requests, replies] = ['requests', 'replies'].map((name) => shellQuote(`${channel}.${name}`));
  const ask = `echo ${id} >${requests}; read code <${replies}; exit $code`;
  if (steps.find((other) => other.channel === channel) !== step) return `(${ask})`;
  const command = [...language.command, runner, channel].map(shellQuote).join(' ');
  // The process belongs to the block that it was started for.
  const owner = `${OWNER_VARIABLE}=${shellQuote(posix.dirname(step.owner))}/$id`;
  const server = `${owner} ${PYTHON_PATH} ${command} $id >${shellQuote(posix.dirname(channel))}/$id 2>&1`;
  const loop = `${SURVIVE_GROUP_SIGNALS}; while read id <${requests}; do ${server}; echo $? >${replies}; done`;
  return `( (${loop}) >/dev/null 2>&1 & ${ask})`;
}

function commandOf({ id, language: { family, command }, file, runner }: Step): string {
  const preload = family === 'node' && runner ? ['--require', runner] : [];
  const words = (...more: string[]): string => [...command, ...preload, ...more].map(shellQuote).join(' ');
  if (family === 'shell') return words(file);
  if (family === 'python') return `${PYTHON_PATH} ${runner ? words(runner, String(id)) : words(file)}`;
  // Relative imports start from the file's own folder, so it runs from a copy in the current one.
  const name = posix.basename(file);
  const copy = `./${family === 'custom' ? '' : '.'}${name}`;
  const script = `cp "$0" ${copy} && ${words(copy)}; code=$?; rm -f ${copy}; exit $code`;
  return `sh -c ${shellQuote(script)} ${shellQuote(file)}`;
}
