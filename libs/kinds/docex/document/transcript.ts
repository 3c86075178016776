import type { Mistake } from './options.ts';

/** One `$ ` command of a transcript, and the lines that it should print. */
export interface Exchange {
  command: string;
  output: string;
  /** Where `output` lies among the fence's lines, from 0; the end is exclusive. */
  outputLines: [start: number, end: number];
}

const PROMPT = /^\$(?: |$)/;
const HERE_DOCUMENT = /(?<!<)<<-?[ \t]?["'\\]?([A-Za-z_][\w-]*)/;
const MOST_CONTINUED_LINES = 200;

export function startsWithPrompt(code: string): boolean {
  return code.trimStart().startsWith('$ ');
}

export async function readTranscript(code: string): Promise<Exchange[] | Mistake> {
  const lines = code.replace(/\n$/, '').split('\n');
  let index = lines.findIndex((line) => line.trim() !== '' && !line.startsWith('#'));
  if (!PROMPT.test(lines[index] ?? '')) {
    return {
      message: 'The transcript does not start with a command.',
      advice: 'Start each command with "$ ", or make it a bash block.',
    };
  }
  const { parse } = await import('unbash');
  const isUnfinished = (command: string): boolean => command.endsWith('\\') || Boolean(parse(command).errors?.length);
  const exchanges: Exchange[] = [];
  while (index < lines.length) {
    const command = commandAt(lines, index, isUnfinished);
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
function commandAt(lines: readonly string[], start: number, isUnfinished: (command: string) => boolean): string[] {
  const command: string[] = [];
  let delimiter: string | undefined;
  for (let index = start, parses = 0; index < lines.length; index += 1) {
    const written = lines[index] ?? '';
    if (index > start && delimiter === undefined && PROMPT.test(written)) break;
    const line = written.replace(index === start ? PROMPT : /^>(?: |$)/, '');
    command.push(line);
    if (delimiter === undefined) delimiter = hereDocumentDelimiter(line);
    else if (line.trim() === delimiter) delimiter = undefined;
    if (delimiter === undefined && (++parses > MOST_CONTINUED_LINES || !isUnfinished(command.join('\n')))) break;
  }
  return command;
}

function hereDocumentDelimiter(line: string): string | undefined {
  const found = HERE_DOCUMENT.exec(line);
  if (!found) return undefined;
  const unquoted = line.slice(0, found.index).replace(/"[^"]*"|'[^']*'/g, '');
  return /["']|\(\(|(?:^|\s)#/.test(unquoted.replace(/"\$\(/, '')) ? undefined : found[1];
}
