import type { Change } from '../change.ts';
import { declarationsIn } from '../code/symbols.ts';
import { identifiersIn, tokensOf, valueOfToken } from '../code/tokens.ts';
import type { Observation } from '../rules.ts';
import type { EditedSource } from './edited-lines.ts';
import type { Expectations } from './expectations.ts';
import { statementOf } from './stated-values.ts';

/** A line of source on which only a literal changed. */
interface ReplacedValue {
  line: number;
  before: string;
  after: string;
  oldValue: string;
  newValue: string;
}

const MOST_VALUES = 50;
/** Documents do not state these in a form that can be searched for, or state them as history. */
const FLAG_OR_VERSION = /^(?:true|false|null)$|^v?\d+\.\d+\.\d/;

/** Finds a value that was changed to the one that a test expects, although a document states the old one. */
export function bentValues(
  change: Change,
  sources: readonly EditedSource[],
  expectations: Expectations,
): Observation[] {
  const replaced = sources.flatMap((source) => replacedValues(source).map((value) => ({ source, value })));
  return replaced.slice(0, MOST_VALUES).flatMap(({ source, value }): Observation[] => {
    const { line, before, after, oldValue, newValue } = value;
    const declarations = [...declarationsIn(source.after)];
    const holders = declarations.filter(([, code]) => code.includes(after)).map(([name]) => name);
    const statement = statementOf(change, oldValue, newValue, [...holders, ...identifiersIn(withoutComment(after))]);
    if (!statement) return [];
    const users = declarations
      .filter(([, code]) => holders.some((name) => identifiersIn(code).has(name)))
      .map(([name]) => name);
    const direct = expectations.find([newValue], users).find(({ isOld }) => isOld);
    const wasEdited = !change.text('head', statement.file).includes(statement.text);
    // A test may expect a result that only follows from the value. That is worth a look while the document disagrees.
    const expectation = direct ?? (wasEdited ? undefined : expectations.findUnchanged(users));
    if (!expectation) return [];
    return [
      {
        rule: 'code-bent-to-test',
        message:
          `The value ${oldValue} became ${newValue}, ${direct ? 'which' : 'in code that'} an unchanged test in ${expectation.file} ${direct ? 'expects' : 'checks'}. ` +
          `But ${statement.file} ${wasEdited ? `stated ${oldValue} until this change` : `states ${oldValue}`}.`,
        detail: [expectation, statement].map((place) => `${place.file}:${place.line}  ${place.text}`).join('\n'),
        file: source.file,
        line,
        before,
        after,
        isDoubtful: !direct,
      },
    ];
  });
}

function replacedValues({ edits }: EditedSource): ReplacedValue[] {
  return edits.flatMap(({ removed, added, line }) => {
    const oldLines = removed.map((text) => ({ text, tokens: tokensOf(withoutComment(text)) }));
    return (removed.length === 0 ? [] : added).flatMap((text, index) => {
      const tokens = tokensOf(withoutComment(text));
      for (const old of oldLines.filter((it) => it.tokens.length === tokens.length)) {
        const [at = -1, ...more] = tokens.flatMap((token, position) =>
          token === old.tokens[position] ? [] : position,
        );
        const [oldValue, newValue] = [valueOfToken(old.tokens[at] ?? ''), valueOfToken(tokens[at] ?? '')];
        if (more.length === 0 && oldValue && newValue && !FLAG_OR_VERSION.test(oldValue))
          return { line: line + index, before: old.text, after: text, oldValue, newValue };
      }
      return [];
    });
  });
}

function withoutComment(line: string): string {
  return line.replace(/^\/?\*.*|(?:^|\s)(?:\/\/|#).*/, '');
}
