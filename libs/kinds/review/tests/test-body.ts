import { allOfKind, chainOf, statementsOf, type Syntax } from '../code/syntax.ts';
import { assertionAt, isFailureCall, lacksMatcher, type Assertion } from './assertions.ts';

/** A literal outside any assertion. */
export interface LooseValue {
  value: string;
  line: number;
  /** It stands in a list, an object or a table of cases. */
  isInTable: boolean;
}

/** What a test, or the code around tests, calls and expects. */
export interface TestBody {
  assertions: Assertion[];
  values: LooseValue[];
  /** The functions that it calls outside its assertions, apart from those that only print. */
  calls: Set<string>;
}

interface Surroundings {
  defect?: Assertion['defect'];
  isInTable?: boolean;
  /** Code in a branch or a handler may hold `assert(true)` to mark a path that is fine to take. */
  isConditional?: boolean;
}

const PRINTS =
  /^(?:console|log|logger|logging|warnings|print|println|eprintln|dbg|Log|Logf|Print\w*|diagnostic|traceback)$/;
const CATCHES_ASSERTIONS = /^(?:catch\b|except\s*:|except\b.*\b(?:AssertionError|Exception|BaseException)\b)/;

/** `isWanted` is asked about each node on the way down, and can leave out parts such as other tests. */
export function readBody(
  roots: readonly Syntax[],
  file: string,
  isWanted: (node: Syntax) => boolean = () => true,
): TestBody {
  const body: TestBody = { assertions: [], values: [], calls: new Set() };

  function read(node: Syntax, around: Surroundings): void {
    if (node.kind === 'import' || !isWanted(node)) return;
    const assertion = assertionAt(node, file);
    if (assertion) {
      const defect = around.defect ?? (around.isConditional ? undefined : assertion.defect);
      body.assertions.push({ ...assertion, defect });
      // A branch has an `else`, and a call such as `assert.throws` may have a callback with assertions of its own.
      if (node.kind === 'branch')
        readAll(node.children.slice(node.children.indexOf(node.consequence ?? node) + 1), around);
      return;
    }
    if (node.kind === 'literal') {
      if (!around.defect)
        body.values.push({ value: node.value ?? '', line: node.line, isInTable: around.isInTable ?? false });
    } else if (node.kind === 'call') readCall(node, around);
    else if (node.kind === 'block') readBlock(node, around);
    else if (node.kind === 'branch') readBranch(node, around);
    else if (node.kind === 'try') readTry(node, around);
    else if (node.kind === 'with' && /^with [\w.]*suppress\(.*(?:AssertionError|\b(?:Base)?Exception)/.test(node.text))
      readAll(node.children, { ...around, defect: 'swallowed' });
    else if (node.kind === 'function') readAll(node.children, { ...around, isInTable: false });
    else readAll(node.children, node.kind === 'collection' ? { ...around, isInTable: true } : around);
  }

  function readAll(nodes: readonly Syntax[], around: Surroundings): void {
    for (const node of nodes) read(node, around);
  }

  function readCall(call: Syntax, around: Surroundings): void {
    const chain = chainOf(call);
    if (isPrinting(call) || isFailureCall(call)) return;
    const [callee, ...args] = call.children;
    const name = chain.at(-1) ?? '';
    const hasTitle = args[0]?.kind === 'literal' && args.some(({ kind }) => kind === 'function');
    if (!hasTitle) body.calls.add(name);
    const isSwallowed = name === 'catch' && args[0]?.kind === 'function' && swallows(args[0]);
    if (callee) read(callee, isSwallowed ? { ...around, defect: 'swallowed' } : around);
    readAll(args.slice(hasTitle ? 1 : 0), around);
  }

  function readBlock({ children }: Syntax, around: Surroundings): void {
    const end = children.findIndex(({ kind }) => kind === 'return');
    for (const [index, child] of children.entries()) {
      // JavaScript can call a function that is declared after the `return`.
      const isUnreachable = end !== -1 && index > end && child.kind !== 'function';
      const defect = isUnreachable ? 'unreachable' : lacksMatcher(child, file) ? 'no-matcher' : around.defect;
      read(child, { ...around, defect });
    }
  }

  function readBranch({ children, condition, consequence }: Syntax, around: Surroundings): void {
    const isNever =
      /^(?:false|False|0)$/.test(condition?.text ?? '') && !/^(?:case\b|\w+\s*=>)/.test(children[0]?.text ?? '');
    for (const child of children)
      read(child, {
        ...around,
        isConditional: true,
        ...(isNever && child === consequence && { defect: 'unreachable' }),
      });
  }

  function readTry({ children: [attempt, ...rest] }: Syntax, around: Surroundings): void {
    const handler = rest.find(({ kind, text }) => kind === 'handler' && CATCHES_ASSERTIONS.test(text));
    if (attempt) read(attempt, handler && swallows(handler) ? { ...around, defect: 'swallowed' } : around);
    readAll(rest, { ...around, isConditional: true });
  }

  readAll(roots, {});
  return body;
}

/** True for a handler that does nothing with the failure, or only prints it. */
function swallows(handler: Syntax): boolean {
  const block = handler.children.findLast(({ kind }) => kind === 'block');
  if (!block) return allOfKind(handler, 'call').every(isPrinting);
  return statementsOf(block).every((node) => isPrinting(node) || /^(?:pass|\.\.\.|return;?)$/.test(node.text));
}

function isPrinting(node: Syntax): boolean {
  return node.kind === 'call' && chainOf(node).some((name) => PRINTS.test(name));
}
