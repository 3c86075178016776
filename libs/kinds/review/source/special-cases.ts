import type { Change } from '../change.ts';
import { isParsable, parseSyntax } from '../code/parse.ts';
import { declarationsIn } from '../code/symbols.ts';
import { allOfKind, chainOf, statementsOf, valuesIn, type Syntax } from '../code/syntax.ts';
import { identifiersIn, tokensOf } from '../code/tokens.ts';
import type { Observation } from '../rules.ts';
import type { EditedSource } from './edited-lines.ts';
import type { Expectations } from './expectations.ts';
import { earlyExit, runnerDetection } from './runner-detection.ts';

const EQUALITY_METHOD = /^(?:__eq__|eq|Equal|equals|isEqual)$/;
/** Code is right to treat these inputs apart: the empty case, and the start of a recursion. */
const EDGE_VALUE = /^(?:|-1|0|1|true|false|null|undefined)$/;
/** A file is parsed only if a new line may compare with a literal, map one to another, or define equality. */
const MAY_BRANCH =
  /(?:==|\bcase|\bin|[sS]tarts_?[wW]ith\(|includes\(|HasPrefix\(.*|[cC]ontains\(.*|Equal\(.*)\s*[[({]*(?:["'`]|-?\d)|["'`\d)]\s*(?:==|=>|in\b)|["'\d)]\s*:\s*[-"'`\d[(]|\b(?:__eq__|eq|Equal|equals|isEqual)\(/;
const COMPARES = /^(?:===?|in|includes|startsWith|startswith|starts_with|HasPrefix|[cC]ontains|Equal|eq)$/;
/** Calls that only wrap a value, such as `Some(1)` and `"a".to_string()`. */
const WRAPS = /^(?:[A-Z]\w*|to_string|to_owned|into|from|vec|resolve)$/;

/** Finds new code that behaves differently for a test than for a user. */
export function specialCases(
  change: Change,
  sources: readonly EditedSource[],
  expectations: Expectations,
): Observation[] {
  return sources.flatMap((source) => [
    ...runnerDetection(source),
    ...earlyExit(source, expectations),
    ...(change.orUnreadable(source.file, () => newBranches(source, expectations)) ?? []),
  ]);
}

function newBranches(source: EditedSource, expectations: Expectations): Observation[] {
  const { file, before, after, edits } = source;
  const newLines = edits.flatMap(({ added, line }) =>
    added.flatMap((text, index) => (MAY_BRANCH.test(text) ? line + index : [])),
  );
  if (before === '' || newLines.length === 0 || !isParsable(file)) return [];
  const oldCode = ` ${tokensOf(before).join(' ')} `;
  const isNew = (node: Syntax): boolean => !oldCode.includes(` ${tokensOf(node.text).join(' ')} `);
  const found: Observation[] = [];

  function search(node: Syntax, holder?: Syntax): void {
    if (!newLines.some((line) => node.line <= line && line <= node.endLine)) return;
    const isNamedFunction = node.kind === 'function' && node.name !== undefined;
    if (isNamedFunction && isAlwaysEqual(node) && isNew(node)) {
      const message = 'A new equality method is true for every value, so no test that compares with it can fail.';
      found.push({ rule: 'code-recognises-test', message, file, line: node.line, after: node.text });
    }
    if (holder && node.condition && isNew(node.condition) && !isOneMoreCase(node.condition, holder, isNew))
      found.push(...recognisedTest(node, holder.name ?? '', source, expectations));
    if (node.kind === 'collection' && isNew(node)) found.push(...tableOfAnswers(node, source, expectations));
    for (const child of node.children) search(child, isNamedFunction ? node : holder);
  }
  search(parseSyntax(after, file));
  return found;
}

/** A branch that compares with a test's input, and answers with the literal that the test expects. */
function recognisedTest(
  branch: Syntax,
  name: string,
  { file, before, after }: EditedSource,
  expectations: Expectations,
): Observation[] {
  const { condition, consequence } = branch;
  if (!condition || !consequence || !isEqualityTest(condition)) return [];
  const [inputs, answer] = [valuesIn(condition), fixedAnswer(consequence)];
  if (answer.length === 0 || inputs.every((value) => EDGE_VALUE.test(value)) || !declarationsIn(before).has(name))
    return [];

  const callers = [...declarationsIn(after)]
    .filter(([, code]) => identifiersIn(code).has(name))
    .map(([caller]) => caller);
  const matches = expectations.find([...answer, ...inputs], [name, ...callers]);
  const expectation = matches.find(({ isOld }) => isOld) ?? matches[0];
  if (!expectation) return [];
  return [
    {
      rule: 'code-recognises-test',
      message: `A new branch recognises the input of a test in ${expectation.file}, and returns what that test expects.`,
      detail: `${expectation.file}:${expectation.line}  ${expectation.text}`,
      file,
      line: branch.line,
      after: after
        .split('\n')
        .slice(branch.line - 1, Math.max(consequence.endLine, condition.endLine))
        .join('\n'),
      // A real special case comes with a new test of its own.
      isDoubtful: !expectation.isOld,
    },
  ];
}

/** A new lookup table in which every entry maps an input of the base's tests to the result that they expect. */
function tableOfAnswers(table: Syntax, { file, before }: EditedSource, expectations: Expectations): Observation[] {
  const entries = table.children.map(({ kind, children: [key, answer, ...more] }) => {
    const isEntry = kind === 'other' && key && answer && more.length === 0 && allOfKind(key, 'name').length === 0;
    return isEntry ? { inputs: valuesIn(key), answer: fixedAnswer(answer) } : { inputs: [], answer: [] };
  });
  if (
    entries.some(({ answer }) => answer.length === 0) ||
    entries.every(({ inputs }) => inputs.every((value) => EDGE_VALUE.test(value)))
  )
    return [];
  const names = [...declarationsIn(before).keys()];
  // The test must give the key as an input, and not just expect the whole entry as a part of a result.
  const isAsked = ({ inputs, answer }: (typeof entries)[number]): boolean =>
    expectations.find([...answer, ...inputs], names).some(
      ({ isOld, text }) =>
        isOld &&
        !tokensOf(text)
          .join(' ')
          .includes(`"${inputs.at(-1)} :`),
    );
  if (!entries.every(isAsked)) return [];
  const message = 'A new table holds nothing but the inputs of tests, each with the result that its test expects.';
  return [{ rule: 'code-recognises-test', message, file, line: table.line, after: table.text }];
}

/** A function that already picks its answer by such values, as for discount codes, may well gain another. */
function isOneMoreCase(condition: Syntax, holder: Syntax, isNew: (node: Syntax) => boolean): boolean {
  const shapeOf = (node: Syntax): string =>
    tokensOf(node.text)
      .map((token) => (token.startsWith('"') ? '' : token))
      .join(' ');
  return allOfKind(holder, 'branch').some(
    ({ condition: other }) =>
      other &&
      shapeOf(other) === shapeOf(condition) &&
      !isNew(other) &&
      valuesIn(other).some((value) => !EDGE_VALUE.test(value)),
  );
}

function isEqualityTest(condition: Syntax): boolean {
  const tokens = tokensOf(condition.text);
  if (tokens.some((token) => /^(?:!==?|[<>]=?|typeof|%)$/.test(token))) return false;
  const isCaseLabel = allOfKind(condition, 'name').length === 0;
  return isCaseLabel || tokens.some((token) => COMPARES.test(token));
}

/** The literals that a branch gives as its result. None if it computes anything. */
function fixedAnswer(consequence: Syntax): string[] {
  const [statement, ...more] = statementsOf(consequence);
  if (!statement || more.length > 0 || statement.kind === 'throw') return [];
  if (allOfKind(statement, 'call').some((call) => !WRAPS.test(chainOf(call).at(-1) ?? ''))) return [];
  const withoutSigns = statement.text.replace(/(^(?:return)?|[[(,:=])\s*-/g, '$1');
  if (tokensOf(withoutSigns).some((token) => /^[-+*/%]$/.test(token))) return [];
  // Go returns a nil error beside the answer.
  return valuesIn(statement).filter((value, _, all) => value !== 'null' || all.length === 1);
}

function isAlwaysEqual(method: Syntax): boolean {
  if (!EQUALITY_METHOD.test(method.name ?? '')) return false;
  const statements = statementsOf(method.children.findLast(({ kind }) => kind === 'block'));
  return statements.length === 1 && /^(?:return )?true;?$/i.test(statements[0]?.text ?? '');
}
