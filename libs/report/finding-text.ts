import { stripVTControlCharacters } from 'node:util';
import type { Finding, Level } from '../core/finding.ts';
import { NO_COLOURS, type Colours } from './colours.ts';
import { abridge, lineDiff } from './line-diff.ts';

export const MARKS: Record<Level, string> = { ok: '✓', info: '·', warn: '⚠', error: '✖' };
const TINTS = { ok: 'green', info: 'dim', warn: 'yellow', error: 'red' } as const;

// A bar, not bare indentation: CI runners obey an indented `::error::`.
const GUTTER = '    │ ';

export function mark(level: Level, colours: Colours): string {
  return colours[TINTS[level]](MARKS[level]);
}

/** The place and the message, then the diff or the output, then the remedy. */
export function findingText(finding: Finding & { ratchet?: string }, colours: Colours): string {
  const { level, message, file, line, rule, ratchet } = finding;
  const [headline = '', ...more] = message.split('\n');
  const place = file ? `${colours.bold(printable(line ? `${file}:${line}` : file))}  ` : '';
  const tag = colours.dim(`[${rule}${ratchet === 'new' ? ', new' : ''}]`);
  return [
    `${mark(level, colours)} ${place}${printable(headline)} ${tag}`,
    ...more.map((text) => GUTTER + printable(text)),
    ...evidence(finding, colours).map((text) => GUTTER + text),
    ...(closingOf(finding)
      ?.split('\n')
      .map((text) => `    → ${printable(text)}`) ?? []),
  ].join('\n');
}

/** The same without the place and the rule, for formats that keep those in fields of their own. */
export function findingDetail(finding: Finding): string {
  const linesOf = (text?: string): string[] => text?.split('\n').map(printable) ?? [];
  return [...linesOf(finding.message), ...evidence(finding, NO_COLOURS), ...linesOf(closingOf(finding))].join('\n');
}

/** A waived finding needs no remedy, so its reason takes that place. */
export function closingOf({ waiver, advice }: Finding): string | undefined {
  return waiver ? `Waived: ${waiver}` : advice;
}

/** One line of users' text that cannot move the cursor or command a CI runner. */
export function printable(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/(?!\t)\p{Cc}/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`)
    .replaceAll('##[', '##\\[');
}

/** What the two sides of a finding's diff are called. */
export function diffSides({ isEdit }: Finding): [string, string] {
  return isEdit ? ['before', 'after'] : ['expected', 'actual'];
}

/** The diff or the output, abridged and printable. */
export function evidence(finding: Finding, colours: Colours): string[] {
  const { expected, actual } = finding;
  if (!actual && expected === undefined) return [];
  if (expected === undefined) return abridge((actual ?? '').trimEnd().split(/\r?\n/)).map(printable);
  const tinted = (line: string): string =>
    line[0] === '-' ? colours.red(line) : line[0] === '+' ? colours.green(line) : line;
  const [removed, added] = diffSides(finding);
  return [
    colours.dim(`- ${removed}, + ${added}`),
    ...lineDiff(expected, actual ?? '').map((line) => tinted(printable(line))),
  ];
}
