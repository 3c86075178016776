import { digest } from './digest.ts';
import { startOf } from './start-of.ts';

export type Level = 'ok' | 'info' | 'warn' | 'error';

export interface Finding {
  rule: string;
  level: Level;
  message: string;
  advice?: string;
  file?: string;
  line?: number;
  /** The project that holds the file, and its code owners. The engine adds both, and never stores them. */
  project?: string;
  owners?: string[];
  /** The text at fault, as a baseline shows it. Default: the message. No line numbers or dates. */
  content?: string;
  /** The name of the function, class, variable or test that holds the finding, such as `Cart.total`. */
  declaration?: string;
  /**
   * The code at fault, without layout and without the names of parameters and local variables. With `declaration`, it
   * identifies the finding in a baseline. A finding that has none is identified by its content.
   */
  syntax?: string;
  /**
   * The finding says that its file could not be examined, or with no file, that a part of the check could not. Known
   * debt there is not counted as fixed.
   */
  unexamined?: boolean;
  /** A baseline never excuses this finding, though it may excuse others of its rule. */
  alwaysNew?: boolean;
  /** The reason that a waiver gives for this finding. Every report lists waived findings first. */
  waiver?: string;
  /** Reporters show these two as a diff, or `actual` alone as output. */
  expected?: string;
  actual?: string;
  /** True when `expected` and `actual` are the text before and after a change, so that reports label them that way. */
  isEdit?: boolean;
}

/** A finding after the ratchet. A known one is lowered to `info`, and a new one is an `error`. */
export interface JudgedFinding extends Finding {
  /** Survives edits that leave the rule, the file and the content alone. */
  fingerprint: string;
  /** Absent when the rule is not ratcheted. */
  ratchet?: 'new' | 'known';
}

export type LevelCounts = Record<Level, number>;

const LEVELS: Level[] = ['ok', 'info', 'warn', 'error'];
const LONGEST_IDENTITY = 120;

export function worstLevel(items: readonly { level: Level }[]): Level {
  return LEVELS.findLast((level) => items.some((item) => item.level === level)) ?? 'ok';
}

export function hasError(items: readonly { level: Level }[]): boolean {
  return items.some(({ level }) => level === 'error');
}

export function countLevels(items: readonly { level: Level }[]): LevelCounts {
  const counts = { ok: 0, warn: 0, error: 0, info: 0 };
  for (const { level } of items) counts[level] += 1;
  return counts;
}

/** The finding's content as one short line that ignores layout. */
export function identityOf(finding: Finding): string {
  const text = (finding.content ?? finding.message).replace(/[\s\p{Cc}]+/gu, ' ').trim();
  if (text.length <= LONGEST_IDENTITY) return text;
  return `${startOf(text, LONGEST_IDENTITY - 20)}…${digest(text).slice(0, 16)}`;
}

export function fingerprintOf(finding: Finding): string {
  const { rule, file = '', declaration = '', syntax } = finding;
  return digest([rule, file, ...(syntax === undefined ? [identityOf(finding)] : [declaration, syntax])].join('\0'));
}
