import { keyName, namesOf, unwrap } from '../../../repo/code/javascript-names.ts';
import { holdsOffset, walk, type Node, type Program } from '../../../repo/code/javascript.ts';
import type { Lines } from '../../../repo/code/lines.ts';
import { anyIdentity } from './javascript-identity.ts';
import { withCodeHead, type Signal } from './signal.ts';

const ANY = /\bany\b/g;
// These tokens can stand before a type. Prose such as "for any caller" has none of them, so its file is not parsed.
const BEFORE_A_TYPE = /(?:[:<>,|&=([{?/\n]|\.\.\.|\b(?:as|extends|keyof|readonly|is|in|satisfies))[ \t]*$/;
const LOOK_BEHIND = 24;

export const DIRECTIVE_HINT = /lint-disable|biome-ignore|@ts-(?:ignore|expect-error|nocheck)/;
const LINT_DIRECTIVE = /^\s*((?:es|ox)lint-disable(?:-next-line|-line)?|biome-ignore(?:-all|-start)?)(?![\w-])/;
const TYPE_DIRECTIVE = /^[\s/*]*(@ts-(?:ignore|expect-error|nocheck))/;

/** Where the word `any` may be a type, in order. */
export function possibleAnys(text: string): number[] {
  const offsets: number[] = [];
  ANY.lastIndex = 0;
  while (ANY.test(text)) {
    const index = ANY.lastIndex - 'any'.length;
    const before = text.slice(Math.max(index - LOOK_BEHIND, 0), index);
    if (before.trim() === '' || BEFORE_A_TYPE.test(before)) offsets.push(index);
  }
  return offsets;
}

/** Enters only the nodes that hold one of the offsets. */
export function anyTypes(program: Program, offsets: number[], text: string, lineOf: (at: number) => number): Signal[] {
  const signals: Signal[] = [];
  walk(program, (node, ancestors) => {
    if (node.type === 'TSAnyKeyword') {
      const narrow = /(?::[ \t]*|\bas )$/.test(text.slice(Math.max(node.start - LOOK_BEHIND, 0), node.start));
      const identity = anyIdentity([...ancestors, node], text);
      signals.push({ kind: 'any-type', line: lineOf(node.start), text: describeAny(ancestors), narrow, ...identity });
    }
    return holdsOffset(node, offsets);
  });
  return signals;
}

export interface Directive {
  signal: Signal;
  /** The directive and the rules that it names, without layout. */
  name: string;
  appliesTo: 'next line' | 'own line' | 'rest of file';
}

/** The suppression in a comment that runs from `line` to `lastLine`, if it is one. */
export function directiveIn(comment: string, line: number, lastLine: number, lines: Lines): Directive | undefined {
  const lint = LINT_DIRECTIVE.exec(comment);
  // TypeScript reads a block comment's directive from its last line.
  const type = TYPE_DIRECTIVE.exec(comment.slice(comment.lastIndexOf('\n') + 1)) ?? TYPE_DIRECTIVE.exec(comment.trim());
  const name = (lint ?? type)?.[1];
  if (!name) return undefined;
  const rules = lint ? comment.slice(lint[0].length).split(name.startsWith('biome') ? ':' : '--', 1)[0] : '';
  const isNextLine = /next-line$|biome-ignore$|ts-ignore|expect-error/.test(name);
  const code = isNextLine ? lines.textOf(lastLine + 1) : name.endsWith('-line') ? lines.textOf(line) : '';
  const signal: Signal = {
    kind: lint ? 'eslint-disable' : 'ts-ignore',
    line,
    text: withCodeHead(`${name} ${rules?.trim()}`.trim(), code),
    narrow: /^\s*(?:eslint-disable|@ts-ignore|@ts-expect-error)/.test(comment),
  };
  const appliesTo = isNextLine ? 'next line' : name.endsWith('-line') ? 'own line' : 'rest of file';
  return { signal, name: `${name} ${rules?.replace(/\s/g, '')}`, appliesTo };
}

/**
 * The names from the start of the statement down to the `any`, as in `load > options: any`. Unlike the line's text,
 * they stay the same when the code is reformatted or another `any` on the line is fixed.
 */
function describeAny(ancestors: readonly Node[]): string {
  const start = ancestors.findLastIndex(({ type }) => /^(?:BlockStatement|ClassBody|Program|SwitchCase)$/.test(type));
  const names = ancestors.slice(start + 1).flatMap((node) => labelOf(node) || []);
  const parent = ancestors.at(-1)?.type;
  const isCast = parent === 'TSAsExpression' || parent === 'TSTypeAssertion';
  const form = isCast ? ' as any' : parent === 'TSTypeParameterInstantiation' ? '<any>' : ': any';
  return `${names.slice(-4).join(' > ')}${parent === 'TSArrayType' ? ': any[]' : form}`.replace(/^:? /, '');
}

function labelOf(node: Node): string | undefined {
  if (node.type === 'Identifier') return node.name;
  if (node.type === 'TSTypeReference') return 'name' in node.typeName ? node.typeName.name : undefined;
  if (node.type === 'RestElement') return nameOf(node.argument);
  if (node.type === 'CallExpression' || node.type === 'NewExpression') return nameOf(node.callee);
  if (node.type === 'TSAsExpression' || node.type === 'TSTypeAssertion') return nameOf(node.expression);
  if (node.type === 'AssignmentExpression') return nameOf(node.left);
  if ('key' in node && 'computed' in node) return keyName(node.key, node.computed);
  // A variable's own annotation is reached through its identifier, which names it.
  if (node.type === 'VariableDeclarator' && node.id.typeAnnotation) return undefined;
  return 'id' in node && node.id?.type === 'Identifier' ? node.id.name : undefined;
}

function nameOf(expression: Node): string {
  const inner = unwrap(expression);
  if (inner.type === 'Literal') return String(inner.value).slice(0, 20);
  const names = namesOf(inner).filter((name) => name !== '?');
  return names.slice(-2).join('.');
}
