import { walk, type Node, type Script } from '../../../repo/code/javascript.ts';
import { findClaims, type Claim, type Claims, type CommentLine } from '../results/find-claims.ts';
import type { Subject } from '../results/read-claim.ts';
import type { ResultForms } from '../settings.ts';
import { insertion, type Edit } from './edits.ts';

interface JavaScriptSubject extends Subject {
  /** The expression, or the whole statement for a block. */
  node: Node;
  /** The page may catch what it throws, so the error must go on its way. */
  mayBeCaught: boolean;
}

const PRINT = /^console\.(?:log|info|warn|error|debug|dir)$/;
const BLOCK = /^(?:For(?:In|Of)?|While|If|Try|Switch)Statement$/;

/** The results that a fence states, and the edits that make it report the real ones to `__docex`. */
export function javaScriptClaims(
  fence: { code: string; line: number },
  script: Script,
  forms: ResultForms,
): Claims & { edits: Edit[] } {
  if (script.comments.length === 0) return { claims: [], uncompared: 0, edits: [] };
  const subjects = subjectsIn(fence.code, script);
  const found = findClaims(fence, subjects, script.comments.flatMap(linesOf), { notation: 'javascript', forms });
  // An outer statement's wrapper must open before, and close after, those inside it.
  const wrappers = found.claims
    .toSorted((a, b) => a.subject.start - b.subject.start)
    .map((claim) => wrapperOf(claim, fence.code));
  return {
    ...found,
    edits: [...wrappers.flatMap(({ closing }) => closing).reverse(), ...wrappers.flatMap(({ opening }) => opening)],
  };
}

function subjectsIn(code: string, { program }: Script): JavaScriptSubject[] {
  const subjects: JavaScriptSubject[] = [];
  walk(program, (statement, ancestors) => {
    const { start, end } = statement;
    const parent = ancestors.at(-1)?.type ?? '';
    const isBlock = BLOCK.test(statement.type) && (parent === 'Program' || parent === 'BlockStatement');
    const declarator =
      statement.type === 'VariableDeclaration' && !parent.startsWith('For') ? statement.declarations.at(-1) : undefined;
    const node = isBlock ? statement : (declarator?.init ?? expressionOf(statement));
    if (!node || (isBlock && !code.slice(start, end).includes('console.'))) return;
    const isPrint = node.type === 'CallExpression' && PRINT.test(code.slice(node.callee.start, node.callee.end));
    subjects.push({
      start,
      end,
      node,
      kind: isBlock ? 'block' : isPrint ? 'print' : 'value',
      name: declarator?.id.type === 'Identifier' ? declarator.id.name : undefined,
      printsFixedText:
        isPrint &&
        node.arguments.every(
          (part) => part.type === 'TemplateLiteral' || (part.type === 'Literal' && typeof part.value === 'string'),
        ),
      printsLater: !isPrint && !isBlock && !declarator && code.slice(start, end).includes('console.'),
      mayBeCaught: ancestors.some(({ type }) =>
        /^(?:TryStatement|FunctionDeclaration|MethodDefinition|VariableDeclarator)$/.test(type),
      ),
    });
  });
  return subjects;
}

function expressionOf(statement: Node): Node | null | undefined {
  if (statement.type === 'ReturnStatement') return statement.argument;
  return statement.type === 'ExpressionStatement' && statement.directive !== 'use strict'
    ? statement.expression
    : undefined;
}

function linesOf({ type, value, start, end }: Script['comments'][number]): CommentLine[] {
  let offset = start + 2;
  return value.split('\n').map((line, index) => {
    const margin = type === 'Block' && index > 0 ? (/^\s*\*(?= |$)/.exec(line)?.[0].length ?? 0) : 0;
    const found = { text: line.slice(margin), start: offset + margin, commentStart: start, commentEnd: end };
    offset += line.length + 1;
    return found;
  });
}

function wrapperOf(
  { line, error, subject }: Claim<JavaScriptSubject>,
  code: string,
): { opening: Edit[]; closing: Edit[] } {
  const { node, kind, mayBeCaught } = subject;
  if (kind === 'block')
    return {
      opening: [insertion(node.start, `__docex.begin(${line});`)],
      closing: [insertion(node.end, `;__docex.value(${line});`)],
    };
  const source = code.slice(node.start, node.end);
  const isAsync = /\bawait\b/.test(source);
  const isCaught = error && !/\byield\b/.test(source);
  const attempt = `${isAsync ? 'await ' : ''}__docex.attempt(${line}, ${mayBeCaught}, ${isAsync ? 'async ' : ''}() => `;
  const [before, after] = isCaught ? [attempt, ')'] : ['', ''];
  if (kind === 'print' && node.type === 'CallExpression') {
    const opening = [insertion(node.start, `${before}__docex.printer(${line}, `), insertion(node.callee.end, ')')];
    return { opening, closing: [insertion(node.end, after)] };
  }
  return {
    opening: [insertion(node.start, `${before}__docex.value(__docex.begin(${line}), (`)],
    closing: [insertion(node.end, `))${after}`)],
  };
}
