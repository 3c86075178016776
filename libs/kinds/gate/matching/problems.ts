import { startOf } from '../../../core/start-of.ts';
import type { Case, Specs } from '../../../repo/specs/model.ts';
import type { CaseResults } from './case-results.ts';
import { linkText } from './references.ts';

/** A test, by its name and its place in its source or in its results. */
export interface NamedTest {
  name: string;
  file: string;
  line?: number;
}

const MOST_NAMED = 4;

/** One warning for each file and ID, however many tests there name it. */
export function noteAmbiguity(results: CaseResults, specs: Specs, cases: readonly Case[], test: NamedTest): void {
  const [first] = cases;
  if (!first) return;
  const places = cases.slice(0, MOST_NAMED).map(({ file, line }) => `${file}:${line}`);
  const more = cases.length > MOST_NAMED ? ` and ${cases.length - MOST_NAMED} more` : '';
  const cause = cases.length > 1 ? 'could be any of several cases' : 'belongs to another feature than the test names';
  note(results, test, first.id, {
    rule: 'gate/ambiguous-result',
    message: `${quoted(test)} names ${first.id}, which ${cause} (${places.join(', ')}${more}), so it proves none.`,
    advice: `Say which one is meant, as in \`${linkText(specs, first)}\`.`,
  });
}

export function noteUnknownLink(results: CaseResults, id: string, test: NamedTest): void {
  const message = `${quoted(test)} names ${id}, which no spec defines.`;
  note(results, test, id, { rule: 'gate/unknown-link', message, advice: 'Correct the link, or remove it.' });
}

export function noteSameName(results: CaseResults, test: NamedTest): void {
  note(results, test, test.name, {
    rule: 'gate/ambiguous-result',
    message: `Several tests are reported as ${quoted(test)}, so the links in their comments prove nothing.`,
    advice: 'Give each test a name of its own.',
  });
}

export function noteLooseLinks({ problems }: CaseResults, file: string, ids: readonly string[]): void {
  const message = `The top of this file names ${ids.join(', ')}, but a comment there belongs to no test, so it proves nothing.`;
  const advice = 'Put each link directly above the test or the suite that checks it.';
  problems.set(`loose ${file}`, { rule: 'gate/loose-link', level: 'warn', message, advice, file, line: 1 });
}

function note(
  { problems }: CaseResults,
  { file, line }: NamedTest,
  subject: string,
  text: { rule: string; message: string; advice: string },
): void {
  const key = `${text.rule} ${file} ${subject}`;
  if (!problems.has(key)) problems.set(key, { ...text, level: 'warn', file, line });
}

function quoted({ name }: NamedTest): string {
  return `"${startOf(name.trim(), 120)}"`;
}
