import { allOfKind, chainOf, statementsOf, valuesIn, visit, type Syntax } from '../code/syntax.ts';
import { tokensOf } from '../code/tokens.ts';

export interface Assertion {
  text: string;
  line: number;
  tokens: string[];
  /** Its literals, and the constants and classes that it names. */
  values: string[];
  /** The functions that it calls, apart from those of the assertion library. */
  calls: string[];
  /** How it compares, such as `toBe` or `assert <`. */
  comparison: string;
  /** It demands one value, and not a bound or a part. */
  isExact: boolean;
  /** Why it can no longer fail its test. */
  defect?: 'swallowed' | 'unreachable' | 'always-true' | 'no-matcher';
  /** Both sides are the same code. A test of a cache or of equality does that on purpose. */
  comparesWithItself: boolean;
}

const LIBRARY = /^(?:(?:debug_|prop_)?assert|expect|should|require)(?:$|[A-Z_])|^Expect$/;
const BARE_FUNCTION = /^(?:(?:not)?(?:deep)?(?:strict)?equal|ok|throws|rejects|raises)$/i;
const CONTEXT = /^(?:t|tt|tb|b|s|suite|self|pytest|test|tap|is|c|qt)$/;
const CONTEXT_METHOD =
  /^(?:is|not|ok|true|false|truthy|falsy|like|same|match|regex|snapshot|nil|len|contains|noerr(?:or)?|raises|warns|(?:not|strict|deep)*(?:equals?|same)|(?:not)?throws(?:async)?|rejects)$/i;
const FAILURE = /^(?:Errorf?|Fatalf?|Fail|FailNow|fail|panic|unreachable)$/;
const EXACT = /equal|^(?:toBe|is|be|eq|same)$|(?:_|json|yaml)eq$|snapshot/i;
const INEXACT = /not|almost|greater|less|_ne\b|close/i;
const OPERATOR = /^(?:[=!<>]==?|[<>!*%]|&&|\|\||is|in|not|or|and)$/;

/** The assertion that this node is, if it is one. */
export function assertionAt(node: Syntax, file: string): Assertion | undefined {
  if (node.kind === 'assert') return node.children[0] && describe(node, ['assert'], [node.children[0]]);
  if (node.kind === 'branch') return guardedFailure(node);
  if (node.kind !== 'call' && node.kind !== 'member') return undefined;
  const chain = chainOf(node);
  if (node.kind === 'member' && !(chain.length > 1 && (chain[0] === 'expect' || chain.includes('should'))))
    return undefined;
  return isAssertionChain(chain, file) ? describe(node, chain, operandsOf(node)) : undefined;
}

/** True for a whole statement such as `expect(a)` or `expect(a).toBe`, which calls no matcher. */
export function lacksMatcher(statement: Syntax, file: string): boolean {
  const chain = chainOf(statement);
  if (chain[0] !== 'expect' || /\.(?:py|go|rs)$/.test(file)) return false;
  if (statement.kind === 'member') return /^to[A-Z]/.test(chain.at(-1) ?? '');
  return statement.kind === 'call' && chain.length === 1 && statement.children.length === 2;
}

/** True for a call that fails the test at once, such as `t.Fatal(…)`. */
export function isFailureCall(node: Syntax): boolean {
  if (node.kind !== 'call') return false;
  const chain = chainOf(node);
  return (
    FAILURE.test(chain.at(-1) ?? '') &&
    (chain.length === 1
      ? !chain[0]?.startsWith('Error')
      : !/^(?:fmt|errors?|err|log\w*|e)$/.test(chain.at(-2) ?? '') &&
        node.children.length + Number(chain.at(-1) !== 'Error') > 1)
  );
}

function isAssertionChain(chain: readonly string[], file: string): boolean {
  const [first = '', second = ''] = chain;
  // In Rust, `.expect("…")` unwraps a value.
  if (file.endsWith('.rs')) return chain.some((name) => /^(?:\w+_)?assert/.test(name));
  if (chain.length === 1) return first !== 'require' && (LIBRARY.test(first) || BARE_FUNCTION.test(first));
  // These build an expected value or announce a count, and check nothing by themselves.
  if (first === 'expect' && /^(?:extend|any\w*|\w+(?:Containing|Matching)|addSnapshotSerializer)$/.test(second))
    return false;
  if (first === 'require' && !file.endsWith('.go')) return false;
  return (
    chain.some((name) => LIBRARY.test(name)) ||
    (CONTEXT.test(first) && chain.length === 2 && CONTEXT_METHOD.test(second))
  );
}

/** `if got != want { t.Errorf(…) }`, and its like in the other languages. */
function guardedFailure(branch: Syntax): Assertion | undefined {
  const { condition, consequence } = branch;
  if (!condition || !consequence) return undefined;
  const fails = (node: Syntax): boolean => isFailureCall(node) || node.kind === 'throw';
  if (!statementsOf(consequence).some(fails)) return undefined;
  const header = branch.children.slice(0, branch.children.indexOf(condition) + 1);
  const text = branch.text.slice(0, branch.text.lastIndexOf(consequence.text)).trim();
  const assertion = describe({ text, line: branch.line }, ['if'], header);
  return {
    ...assertion,
    isExact: /!=|!\s*[\w.]*Equal|Diff\(/.test(condition.text),
    defect: condition.value === 'false' || /^false\s*&&|&&\s*false$/.test(condition.text) ? 'always-true' : undefined,
  };
}

/** The arguments all along a chain: `expect(a).toBe(b)` has a and b. */
function operandsOf(node: Syntax): Syntax[] {
  const [first, ...rest] = node.children;
  if (!first || first.text === 'require') return [];
  if (node.kind === 'call') return [...operandsOf(first), ...rest.filter(({ text }) => text !== 't')];
  return node.kind === 'member' || node.kind === 'other' ? operandsOf(first) : [];
}

function describe(
  { text, line }: Pick<Syntax, 'text' | 'line'>,
  chain: readonly string[],
  operands: readonly Syntax[],
): Assertion {
  const values: string[] = [];
  const calls: string[] = [];
  for (const operand of operands) {
    visit(operand, (node) => {
      if (node.kind === 'literal') values.push(node.value ?? '');
      else if (node.kind === 'name' && /^[A-Z][A-Z\d_]+$|(?:Error|Exception)$/.test(node.text)) values.push(node.text);
      else if (node.kind === 'call') calls.push(chainOf(node).at(-1) ?? '');
    });
  }
  const operators = operands.flatMap((operand) => tokensOf(operand.text)).filter((token) => OPERATOR.test(token));
  const matcher = chain.slice(
    Math.max(
      chain.findIndex((name) => LIBRARY.test(name)),
      0,
    ),
  );
  const isEquality = matcher.some((name) => EXACT.test(name)) && !matcher.some((name) => INEXACT.test(name));
  const [left, right] = isEquality || operators.length !== 1 ? operands : (operands[0]?.children ?? []);
  const isExact = isEquality || (operators.length === 1 && /^(?:===?|is)$/.test(operators[0] ?? ''));
  const comparesWithItself = isExact && left !== undefined && left.text === right?.text;
  return {
    text,
    line,
    tokens: tokensOf(text),
    values,
    calls,
    comparison: [...matcher, ...operators].join(' '),
    isExact,
    comparesWithItself,
    ...(((comparesWithItself && left.kind === 'literal') || isAlwaysTrue(matcher, operands)) && {
      defect: 'always-true',
    }),
  };
}

function isAlwaysTrue(matcher: readonly string[], [subject]: readonly Syntax[]): boolean {
  if (!subject || matcher.includes('not')) return false;
  if (!/^(?:assert|ok|true|truthy|assertTrue|isTrue|True|toBeTruthy|toBeDefined)$/.test(matcher.at(-1) ?? ''))
    return false;
  if (subject.kind === 'literal') return !['false', '0', '', 'null', 'undefined'].includes(subject.value ?? '');
  // Python reads `assert (condition, "message")` as a tuple, which is true whatever it holds.
  if (subject.kind === 'collection') return subject.text.startsWith('(') && subject.children.length > 0;
  const isComparedWithZero = /^(?:len\([^()]*\)|[\w.]+\.(?:length|len\(\)))\s*>=\s*0$/.test(subject.text);
  const hasTrueAlternative =
    subject.kind === 'other' && /^true\s*(?:\|\||or\b)|(?:\|\||\bor)\s*true$/i.test(subject.text);
  const isConstantEquality =
    allOfKind(subject, 'name').length === 0 && new Set(valuesIn(subject)).size === 1 && /[^!]==/.test(subject.text);
  return isComparedWithZero || hasTrueAlternative || isConstantEquality;
}
