import { childrenOf, parseScript, type Node } from '../../../repo/code/javascript.ts';
import { Lines } from '../../../repo/code/lines.ts';
import type { Syntax, SyntaxKind } from './syntax.ts';
import { valueOfLiteral } from './tokens.ts';

const KINDS: Partial<Record<Node['type'], SyntaxKind>> = {
  CallExpression: 'call',
  NewExpression: 'call',
  MemberExpression: 'member',
  Identifier: 'name',
  ThisExpression: 'name',
  Literal: 'literal',
  TemplateElement: 'literal',
  ArrayExpression: 'collection',
  ObjectExpression: 'collection',
  FunctionDeclaration: 'function',
  FunctionExpression: 'function',
  ArrowFunctionExpression: 'function',
  BlockStatement: 'block',
  IfStatement: 'branch',
  ConditionalExpression: 'branch',
  SwitchCase: 'branch',
  TryStatement: 'try',
  CatchClause: 'handler',
  ReturnStatement: 'return',
  ThrowStatement: 'throw',
  ImportDeclaration: 'import',
};

interface Source {
  text: string;
  lines: Lines;
}

export function javascriptSyntax(text: string, file: string): Syntax {
  return new JavaScriptSyntax(parseScript(text, file).program, { text, lines: new Lines(text) });
}

class JavaScriptSyntax implements Syntax {
  readonly kind: SyntaxKind;
  readonly #node: Node;
  readonly #parent: Node | undefined;
  readonly #source: Source;
  #children: Syntax[] | undefined;

  constructor(node: Node, source: Source, parent?: Node) {
    this.#node = node;
    this.#parent = parent;
    this.#source = source;
    this.kind = isWrittenValue(node) ? 'literal' : (KINDS[node.type] ?? 'other');
  }

  get text(): string {
    return this.#source.text.slice(this.#node.start, this.#node.end);
  }

  get line(): number {
    return this.#source.lines.lineOf(this.#node.start);
  }

  get endLine(): number {
    return this.#source.lines.lineOf(Math.max(this.#node.end - 1, 0));
  }

  get children(): readonly Syntax[] {
    if (this.kind === 'literal') return [];
    return (this.#children ??= childrenOf(this.#node)
      .filter((child) => !child.type.startsWith('TSTypeParameter'))
      .map((child) => this.#wrap(child)));
  }

  get value(): string | undefined {
    if (this.kind !== 'literal') return undefined;
    return valueOfLiteral(this.#node.type === 'TemplateElement' ? `\`${this.#node.value.raw}\`` : this.text);
  }

  /** A function without a name of its own goes by the variable, key or property that holds it. */
  get name(): string | undefined {
    const holder = this.#node.type === 'FunctionDeclaration' ? this.#node : this.#parent;
    if (
      !holder ||
      !/^(?:FunctionDeclaration|VariableDeclarator|Property|MethodDefinition|AssignmentExpression)$/.test(holder.type)
    )
      return undefined;
    const [named] = childrenOf(holder);
    return named && /[\w$]+$/.exec(this.#source.text.slice(named.start, named.end))?.[0];
  }

  get condition(): Syntax | undefined {
    const node = this.#node;
    return this.kind === 'branch' && 'test' in node && node.test ? this.children[0] : undefined;
  }

  get consequence(): Syntax | undefined {
    return this.condition && this.children[1];
  }

  #wrap(node: Node): Syntax {
    return new JavaScriptSyntax(node.type === 'ExpressionStatement' ? node.expression : node, this.#source, this.#node);
  }
}

function isWrittenValue(node: Node): boolean {
  if (node.type === 'TemplateLiteral') return node.expressions.length === 0;
  if (node.type === 'Identifier') return node.name === 'undefined';
  return node.type === 'UnaryExpression' && node.operator === '-' && node.argument.type === 'Literal';
}
