import { join } from 'node:path';
import { plural } from '../../../libs/core/plural.ts';
import type { Colours } from '../../../libs/report/colours.ts';
import { findingText, mark } from '../../../libs/report/finding-text.ts';
import type { ContractLint, YamlLint } from '../../../libs/kinds/probe/index.ts';

const ESCAPE_ADVICE = 'Double the backslash, or use single quotes.';
const CHECK_LEVELS = { ok: 'ok', hit: 'error', partial: 'warn' } as const;

export function yamlLintText(
  { dir, scanned, hits, files, strict }: YamlLint,
  quiet: boolean,
  colours: Colours,
): string {
  const problems = files.flatMap(({ file, hits: ofFile }) =>
    ofFile.map(({ line, message, text, esc, strict: isLegal }) => {
      const rule = isLegal ? 'invisible-escape' : 'invalid-yaml';
      const advice = esc === undefined ? undefined : ESCAPE_ADVICE;
      return findingText({ rule, level: 'error', file: join(dir, file), line, message, actual: text, advice }, colours);
    }),
  );
  const ofThem = strict ? `, ${strict} from --strict-escapes` : '';
  const summary = `${mark(hits > 0 ? 'error' : 'ok', colours)} ${plural(scanned, 'card')} parsed: ${plural(hits, 'problem')}${ofThem}`;
  return [...(quiet ? [] : problems), summary, ''].join('\n');
}

export function contractLintText(lint: ContractLint, quiet: boolean, colours: Colours): string {
  const problems = [...lint.read_errors.map((error) => ({ ...error, rule: 'unreadable' })), ...lint.hits].map(
    ({ file, line, rule, message }) =>
      findingText({ rule, level: 'error', file: join(lint.cards_dir, file), line, message }, colours),
  );
  const checks = lint.checks.map(({ rule, title, hits, status, parts = [] }) => {
    const notes = parts.flatMap(({ part, reason }) => (reason ? `; not checked that ${part}, as ${reason}` : []));
    return `${mark(CHECK_LEVELS[status], colours)} ${title} [${rule}]: ${plural(hits, 'hit')}${notes.join('')}`;
  });
  const { all, hits } = lint.totals;
  return [
    ...(quiet || problems.length === 0 ? [] : [...problems, '']),
    ...checks,
    ...lint.not_checked.map(({ rule, title }) => `${mark('info', colours)} Not checked: ${title} [${rule}]`),
    `${mark(all > 0 ? 'error' : 'ok', colours)} ${lint.cards_read} of ${plural(lint.card_count, 'card')} read: ${plural(hits, 'hit')}`,
    '',
  ].join('\n');
}
