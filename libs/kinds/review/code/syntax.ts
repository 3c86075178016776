// One view of the syntax trees of all five languages, so that each rule is written once.

export type SyntaxKind =
  /** Its children are what is called, then the arguments. A Rust macro is a call too. */
  | 'call'
  /** `a.b` or `a::b`. */
  | 'member'
  | 'name'
  | 'literal'
  /** An array, object, tuple or struct that is written out. */
  | 'collection'
  | 'function'
  | 'block'
  /** An `if`, a conditional expression, or one case of a `switch` or `match`. */
  | 'branch'
  | 'try'
  | 'handler'
  /** Python's `with`. */
  | 'with'
  | 'return'
  | 'throw'
  /** Python's `assert` statement. */
  | 'assert'
  | 'import'
  | 'other';

export interface Syntax {
  readonly kind: SyntaxKind;
  readonly text: string;
  readonly line: number;
  readonly endLine: number;
  /** In source order, without comments and punctuation. */
  readonly children: readonly Syntax[];
  /** A literal's value, written the same way in every language and with every kind of quote. */
  readonly value?: string;
  /** A function's name. */
  readonly name?: string;
  /** What a branch tests. */
  readonly condition?: Syntax;
  /** What a branch does when its condition holds. */
  readonly consequence?: Syntax;
}

/** Visits parents before children. Returning `false` skips a node's children. */
export function visit(node: Syntax, enter: (node: Syntax) => unknown): void {
  if (enter(node) !== false) for (const child of node.children) visit(child, enter);
}

/** The node and those below it that are of one kind. */
export function allOfKind(root: Syntax, kind: SyntaxKind): Syntax[] {
  const found: Syntax[] = [];
  visit(root, (node) => void (node.kind === kind && found.push(node)));
  return found;
}

export function valuesIn(root: Syntax): string[] {
  return allOfKind(root, 'literal').map(({ value = '' }) => value);
}

/** The names along a chain of calls: `expect(a).not.toBe(b)` gives expect, not and toBe. */
export function chainOf(node: Syntax | undefined): string[] {
  if (!node) return [];
  if (node.kind === 'name') return [node.text];
  const [first, second] = node.children;
  if (node.kind === 'member') return [...chainOf(first), node.children.at(-1)?.text ?? ''];
  // `require('node:assert').equal` reads as `assert.equal`.
  if (node.kind === 'call' && first?.text === 'require' && second?.value)
    return [second.value.replace(/^node:|\/.*/g, '')];
  return node.kind === 'call' || node.kind === 'other' ? chainOf(first) : [];
}

/** The statements of a block, or the one statement that stands in its place. */
export function statementsOf(node: Syntax | undefined): readonly Syntax[] {
  if (!node) return [];
  return node.kind === 'block' ? node.children.flatMap(statementsOf) : [node];
}
