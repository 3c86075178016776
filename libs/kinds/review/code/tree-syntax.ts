import { fieldOf, findKinds, kindOf, parseTree, type Grammar, type TreeNode } from '../../../repo/code/tree-sitter.ts';
import type { Syntax, SyntaxKind } from './syntax.ts';
import { valueOfLiteral } from './tokens.ts';

const NODES_OF_KIND: Partial<Record<SyntaxKind, string>> = {
  call: 'call call_expression macro_invocation',
  member: 'attribute selector_expression field_expression scoped_identifier',
  name: 'identifier field_identifier type_identifier self',
  literal: `string integer float true false none nil interpreted_string_literal raw_string_literal int_literal
    float_literal rune_literal string_literal integer_literal boolean_literal char_literal`,
  collection: 'list tuple dictionary set literal_value array_expression tuple_expression field_initializer_list',
  function:
    'function_definition lambda function_declaration method_declaration func_literal function_item closure_expression',
  block: 'block statement_list',
  branch: 'if_statement elif_clause conditional_expression case_clause expression_case if_expression match_arm',
  try: 'try_statement',
  handler: 'except_clause',
  with: 'with_statement',
  return: 'return_statement return_expression',
  throw: 'raise_statement',
  assert: 'assert_statement',
  import: 'import_statement import_from_statement import_declaration use_declaration',
};
const KINDS = new Map(
  Object.entries(NODES_OF_KIND).flatMap(([kind, types]) =>
    types.split(/\s+/).map((type) => [type, kind as SyntaxKind]),
  ),
);
/** Their children take their place. */
const WRAPPERS = new Set([
  'expression_statement',
  'argument_list',
  'arguments',
  'parenthesized_expression',
  'expression_list',
]);

/** Reads Python, Go or Rust. */
export function treeSyntax(text: string, file: string, grammar: Grammar): Syntax {
  return new TreeSyntax(parseTree(text, file, grammar), 0);
}

/** The whole file that holds a node which has been parsed already. */
export function treeSyntaxAround(node: TreeNode): Syntax {
  return new TreeSyntax(node.getRoot().root(), 0);
}

class TreeSyntax implements Syntax {
  readonly kind: SyntaxKind;
  readonly #node: TreeNode;
  readonly #type: string;
  /** The lines before the text that was parsed. They matter inside a macro, which is parsed apart. */
  readonly #linesBefore: number;
  #children: Syntax[] | undefined;
  #text: string | undefined;
  #range: ReturnType<TreeNode['range']> | undefined;

  constructor(node: TreeNode, linesBefore: number, type = kindOf(node)) {
    this.#node = node;
    this.#type = type;
    this.#linesBefore = linesBefore;
    const isNegativeNumber = type.startsWith('unary_') && /^-\d[\w.]*$/.test(this.text);
    this.kind = isNegativeNumber ? 'literal' : (KINDS.get(type) ?? 'other');
  }

  get text(): string {
    return (this.#text ??= this.#node.text());
  }

  get line(): number {
    return this.#linesBefore + (this.#range ??= this.#node.range()).start.line + 1;
  }

  get endLine(): number {
    return this.#linesBefore + (this.#range ??= this.#node.range()).end.line + 1;
  }

  get children(): readonly Syntax[] {
    if (this.kind === 'literal' || this.kind === 'name') return [];
    return (this.#children ??= this.#macroAsCall() ?? this.#childrenOf(this.#node));
  }

  get value(): string | undefined {
    return this.kind === 'literal' ? valueOfLiteral(this.text) : undefined;
  }

  get name(): string | undefined {
    return fieldOf(this.#node, 'name')?.text();
  }

  get condition(): Syntax | undefined {
    if (this.kind !== 'branch') return undefined;
    if (this.#type === 'conditional_expression') return this.children[1];
    // Go allows a statement before the condition.
    return this.children[fieldOf(this.#node, 'initializer') ? 1 : 0];
  }

  get consequence(): Syntax | undefined {
    if (this.#type === 'conditional_expression') return this.children[0];
    const { condition, children } = this;
    if (!condition) return undefined;
    return children.find(({ kind }) => kind === 'block') ?? children.at(-1);
  }

  #childrenOf(node: TreeNode): Syntax[] {
    return node.children().flatMap((child) => {
      const type = child.isNamed() ? kindOf(child) : 'comment';
      if (type.endsWith('comment')) return [];
      return WRAPPERS.has(type) ? this.#childrenOf(child) : new TreeSyntax(child, this.#linesBefore, type);
    });
  }

  /** The grammar leaves a macro's arguments as bare tokens, but nearly all of them parse as those of a function. */
  #macroAsCall(): Syntax[] | undefined {
    if (this.#type !== 'macro_invocation') return undefined;
    const [, name = '', inside = ''] = /^([\w:]+)\s*!\s*[([{]([^]*)[)\]}]$/.exec(this.text) ?? [];
    const [call] = findKinds(parseTree(`fn f() { ${name}(${inside}); }`, 'macro.rs', 'rust'), ['call_expression']);
    return call && name && call.text().startsWith(name) ? [...new TreeSyntax(call, this.line - 1).children] : undefined;
  }
}
