import type { VerigraphError } from '../../core/error.ts';
import type { Finding } from '../../core/finding.ts';
import { Lines } from '../../repo/code/lines.ts';
import { withCodeHead } from './code/signal.ts';
import { finding } from './rules.ts';

/** Why a file could not be read or parsed, as plain data. */
export interface Problem {
  message: string;
  line?: number;
  advice?: string;
  /** It names the fault and not the file, so that renaming the file is no new debt. */
  content: string;
}

export function unreadableProblem({ message, place: { line, advice } }: VerigraphError, text: string): Problem {
  const code = line === undefined ? '' : new Lines(text).textOf(line);
  return { message, line, advice, content: withCodeHead(message.replace(/\d+/g, 'N'), code) };
}

export function unreadableFinding(file: string, { message, line, advice, content }: Problem): Finding {
  const found = finding('unreadable-file', `Not examined. ${message}`, { file, line }, { content, unexamined: true });
  return advice ? { ...found, advice: `${advice} ${found.advice}` } : found;
}
