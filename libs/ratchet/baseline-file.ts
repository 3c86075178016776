import { VerigraphError } from '../core/error.ts';
import type { BaselineEntry } from '../core/result.ts';

/**
 * The newest format of each file, which is the one that is written. An entry in baseline format 1 ends before the
 * declaration and the syntax. It reads like any entry without them: it is matched by its content, as it always was,
 * until `baseline tighten` fills them in.
 */
const VERSIONS = { baseline: 2, rules: 1 };
const HEADER = /^# verigraph (baseline|rules) (\d+)\s*$/;
const CONFLICT_MARKER = /^(?:<{7}|={7}|>{7}|\|{7})(?: |$)/;
const RULE = /^[\w./:-]+$/;
const RESTORE = 'Restore the file from git.';

const ESCAPES: Record<string, string> = { '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r' };
const UNESCAPES: Record<string, string> = { '\\': '\\', t: '\t', n: '\n', r: '\r' };

export function formatBaseline(checkId: string, entries: readonly BaselineEntry[]): string {
  const lines = entries.map(({ rule, file, content, reason = '', declaration = '', syntax = '' }) =>
    [rule, file, content, reason, declaration, syntax].map(escapeField).join('\t').replace(/\t+$/, ''),
  );
  return [`# verigraph baseline ${VERSIONS.baseline}`, `# ${escapeField(checkId)}`, ...lines.sort(), ''].join('\n');
}

export function parseBaseline(text: string, path: string): BaselineEntry[] {
  return contentLines(text, 'baseline', path).map(({ text: entry, line }) => {
    const [rule = '', file = '', content, reason, declaration, syntax, ...rest] = entry
      .trimEnd()
      .split('\t')
      .map(unescapeField);
    if (!RULE.test(rule) || !content || (declaration && !syntax) || rest.length > 0) {
      const message = 'The baseline is damaged: expected a rule, a path and content, separated by tabs.';
      throw new VerigraphError(message, { file: path, line, advice: RESTORE });
    }
    return {
      rule,
      file,
      content: content.trim(),
      ...(reason?.trim() && { reason }),
      ...(declaration && { declaration }),
      ...(syntax && { syntax }),
    };
  });
}

/** The id of the check that a baseline file was written for. It is there for people, and may be empty. */
export function subjectOf(text: string): string {
  return unescapeField(/^# (?!verigraph baseline )(.*)$/m.exec(text)?.[1] ?? '');
}

export function formatRules(rules: Iterable<string>): string {
  return [`# verigraph rules ${VERSIONS.rules}`, ...[...new Set(rules)].sort(), ''].join('\n');
}

export function parseRules(text: string, path: string): string[] {
  return contentLines(text, 'rules', path).map(({ text: rule, line }) => {
    if (RULE.test(rule.trim())) return rule.trim();
    throw new VerigraphError('The list of rules is damaged: expected one rule a line.', {
      file: path,
      line,
      advice: RESTORE,
    });
  });
}

/** The two versions of a file that git left with conflict markers, or nothing when it has none. */
export function conflictSides(text: string): [string, string] | undefined {
  const sides = { ours: [] as string[], theirs: [] as string[] };
  let part: 'both' | 'ours' | 'base' | 'theirs' = 'both';
  let conflicted = false;
  for (const line of text.split('\n')) {
    if (CONFLICT_MARKER.test(line)) {
      conflicted = true;
      part = line[0] === '<' ? 'ours' : line[0] === '|' ? 'base' : line[0] === '=' ? 'theirs' : 'both';
      continue;
    }
    if (part === 'both' || part === 'ours') sides.ours.push(line);
    if (part === 'both' || part === 'theirs') sides.theirs.push(line);
  }
  return conflicted ? [sides.ours.join('\n'), sides.theirs.join('\n')] : undefined;
}

function contentLines(text: string, format: keyof typeof VERSIONS, file: string): { text: string; line: number }[] {
  const lines = text
    .split('\n')
    .map((content, index) => ({ text: content, line: index + 1 }))
    .filter((line) => line.text.trim() !== '');
  const marker = lines.find((line) => CONFLICT_MARKER.test(line.text));
  if (marker) {
    const advice = 'Run `verigraph baseline tighten`, which keeps what both sides kept.';
    throw new VerigraphError('The baseline holds merge conflict markers.', { file, line: marker.line, advice });
  }
  const [, name, version] = HEADER.exec(lines[0]?.text ?? '') ?? [];
  if (name !== format) {
    const message = `The baseline is damaged: it must start with "# verigraph ${format} ${VERSIONS[format]}".`;
    throw new VerigraphError(message, { file, line: 1, advice: RESTORE });
  }
  if (Number(version) < 1 || Number(version) > VERSIONS[format]) {
    const message = `The baseline has format ${version}, and this release reads formats up to ${VERSIONS[format]}.`;
    throw new VerigraphError(message, { file, line: 1, advice: 'Upgrade verigraph.' });
  }
  return lines.filter((line) => !line.text.startsWith('#'));
}

function escapeField(field: string): string {
  return field.replace(/[\\\t\n\r]/g, (character) => ESCAPES[character] ?? character);
}

function unescapeField(field: string): string {
  return field.replace(/\\([\\tnr])/g, (sequence, letter: string) => UNESCAPES[letter] ?? sequence);
}
