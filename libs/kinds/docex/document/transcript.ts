import { readShell } from '../../../repo/shell/read-shell.ts';
import type { Mistake } from './options.ts';

/** One `$ ` command of a transcript, and the lines that it should print. */
export interface Exchange {
  command: string;
  output: string;
  /** Where `output` lies among the fence's lines, from 0; the end is exclusive. */
  outputLines: [start: number, end: number];
}

/** `$ `, perhaps after a virtual environment's name, as in `(.venv) $ `, or after `user@host:~/folder`. */
const PROMPT = /^(?:\([\w./-]+\) ?){0,2}(?:[\w.-]+@[\w.-]+[: ][^\s$]* ?|\[[\w.-]+@[^\]]+\] ?|~[^\s$]* ?)?\$(?: |$)/;
const CONTINUATION = /^>(?: |$)/;
const HERE_DOCUMENT = /(?<!<)<<-?[ \t]?["'\\]?([A-Za-z_][\w-]*)/;
const MOST_CONTINUED_LINES = 200;

export function startsWithPrompt(code: string): boolean {
  return isPrompt(code.split('\n').find((line) => line.trim() !== '' && !line.startsWith('#')) ?? '');
}

export function isPrompt(line: string): boolean {
  return PROMPT.test(line);
}

export function readTranscript(code: string): Exchange[] | Mistake {
  const lines = code.replace(/\n$/, '').split('\n');
  let index = lines.findIndex((line) => line.trim() !== '' && !line.startsWith('#'));
  if (!PROMPT.test(lines[index] ?? '')) {
    return {
      message: 'The transcript does not start with a command.',
      advice: 'Start each command with "$ ", or make it a bash block.',
    };
  }
  const exchanges: Exchange[] = [];
  while (index < lines.length) {
    const command = commandAt(lines, index);
    const start = index + command.length;
    for (index = start; index < lines.length && !PROMPT.test(lines[index] ?? '');) index += 1;
    exchanges.push({
      command: command.join('\n'),
      output: lines.slice(start, index).join('\n'),
      outputLines: [start, index],
    });
  }
  return exchanges;
}

/** Leaves out the comment that introduces the next command: `# ` lines just above its prompt, after an empty line. */
export function withoutRemark(exchange: Exchange): Exchange {
  const lines = exchange.output.split('\n');
  const kept = lines.findLastIndex((line) => !line.startsWith('# ')) + 1;
  if (kept === lines.length || lines[kept - 1]?.trim() !== '') return exchange;
  const [start] = exchange.outputLines;
  return { ...exchange, output: lines.slice(0, kept).join('\n'), outputLines: [start, start + kept] };
}

/** Only the shell's grammar tells a `> ` continuation from output that starts alike, as npm's does. */
function commandAt(lines: readonly string[], start: number): string[] {
  const command: string[] = [];
  let delimiter: string | undefined;
  let hasPrompts = true;
  for (let index = start, parses = 0; index < lines.length; index += 1) {
    const written = lines[index] ?? '';
    if (index > start && delimiter === undefined && PROMPT.test(written)) break;
    const isText = delimiter !== undefined && !hasPrompts;
    const line = isText ? written : written.replace(index === start ? PROMPT : CONTINUATION, '');
    command.push(line);
    if (delimiter === undefined) {
      delimiter = hereDocumentDelimiter(line);
      // A here-document whose closing line has no `> ` has no prompts, so a `> ` inside it is text.
      const isClosing = (later: string): boolean => later.replace(CONTINUATION, '').trim() === delimiter;
      if (delimiter !== undefined) hasPrompts = CONTINUATION.test(lines.slice(index + 1).find(isClosing) ?? '>');
    } else if (line.trim() === delimiter) delimiter = undefined;
    if (delimiter === undefined && (++parses > MOST_CONTINUED_LINES || !isUnfinished(command.join('\n')))) break;
  }
  return command;
}

function isUnfinished(command: string): boolean {
  return command.endsWith('\\') || readShell(command).error !== undefined;
}

function hereDocumentDelimiter(line: string): string | undefined {
  const found = HERE_DOCUMENT.exec(line);
  if (!found) return undefined;
  const unquoted = line.slice(0, found.index).replace(/"[^"]*"|'[^']*'/g, '');
  return /["']|\(\(|(?:^|\s)#/.test(unquoted.replace(/"\$\(/, '')) ? undefined : found[1];
}
