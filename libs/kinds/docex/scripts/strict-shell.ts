import { forEachChild, type AndOr, type Pipeline, type SyntaxNode } from 'unbash';
import { shellQuote } from '../../../repo/shell/quote.ts';
import { readShell } from '../../../repo/shell/read-shell.ts';
import { wordsOf } from '../../../repo/shell/status.ts';
import { applyEdits, insertion, type Edit } from './edits.ts';

export interface StrictOptions {
  /** A writable path, to which a number is added for each file that a pipeline needs. */
  statusFile: string;
  /** Something reads the script's status, so a condition that is false must not end with 0. */
  keepsStatus: boolean;
  /** The page shows what the script prints, which a trace of our own commands would change. */
  isOutputShown: boolean;
}

interface Position {
  /** The script handles a failure here itself: in `if`, in `while`, after `!` or before `||`. */
  isTested: boolean;
  isInFunction: boolean;
}

/** These answer a question with the status 1. Any higher status is an error. */
const QUESTION = /^(?:test|\[|[ef]?grep|rg|cmp|diff|pgrep|kill -0|git (?:diff|grep|check-ignore)|id|jq -e)(?: |$)/;
/** These ask whether a program exists, and shells disagree on the status for "no". */
const LOOKUP = /^(?:command -[vV]|type|which|hash)(?: |$)/;
const STOPS_EARLY =
  /^(?:head|read|awk .*exit|sed .*\bq|sed .*\d+q|(?:[ef]?grep|rg) (?:.* )?-(?:[a-zA-Z]*[qml]|-quiet|-max-count))/;
const SIGPIPE_STATUS = 141;

/**
 * Rewrites a script so that `set -e` also stops at a command that fails before `&&` or in front of a pipe. A question
 * such as `test -f x`, and a writer whose reader stopped early, are no failures. Every line keeps its number.
 */
export function strictShell(source: string, options: StrictOptions): string {
  if (!/&&|\|/.test(source)) return source;
  let root: SyntaxNode | undefined;
  const { error } = readShell(source, { onNode: (node) => (root ??= node) });
  if (error || !root) return source;
  const rewriter = new Rewriter(source, options);
  rewriter.visit(root, { isTested: false, isInFunction: false });
  return applyEdits(source, rewriter.edits);
}

class Rewriter {
  readonly edits: Edit[] = [];
  readonly #source: string;
  readonly #options: StrictOptions;
  readonly #rewritesPipes: boolean;

  constructor(source: string, options: StrictOptions) {
    this.#source = source;
    this.#options = options;
    // A script that shows how pipes end, or shows a trace of its commands, must behave exactly as written.
    this.#rewritesPipes =
      !/PIPESTATUS|\+o pipefail/.test(source) && !(options.isOutputShown && /\bset -[a-z]*x/.test(source));
  }

  /** Opening edits are added before a node's children and closing ones after them, so that they nest. */
  visit(node: SyntaxNode, position: Position): void {
    if (node.type === 'Statement' && node.background) return;
    // The positions inside backticks do not refer to the script.
    if (node.type === 'HereDoc' || (node.type === 'CommandExpansion' && node.text.startsWith('`'))) return;
    if (node.type === 'AndOr') return this.#visitList(node, position);
    if (node.type === 'Pipeline') return this.#visitPipeline(node, position);
    forEachChild(node, (child) => {
      const isTested = position.isTested || ('clause' in node && child === node.clause);
      this.visit(child, { isTested, isInFunction: position.isInFunction || node.type === 'Function' });
    });
  }

  /** `a && b` becomes `if a; then b; else (exit $?); fi`, which has the same status but which `set -e` notices. */
  #visitList({ commands, operators, pos, end }: AndOr, position: Position): void {
    // In `curl … && break`, a failure only means that the loop goes round again.
    const isRetry = /^(?:break|continue|return|exit)(?: \d)?$/.test(textOf(commands.at(-1)));
    const first = position.isTested || isRetry ? commands.length : operators.lastIndexOf('||') + 1;
    const isRewritten = first < commands.length - 1;
    const closings: string[] = [];
    if (isRewritten) this.#insert(pos, 'if ');
    for (const [index, command] of commands.entries()) {
      const next = commands[index + 1];
      if (index > first && next) this.#insert(command.pos, 'if ');
      this.visit(command, { ...position, isTested: position.isTested || index < first });
      if (index < first || !next) continue;
      const operator = this.#source.indexOf('&&', command.end);
      this.edits.push({ start: operator, end: operator + 2, text: '; then ' });
      closings.unshift(`; else ${this.#afterFailure(command, end, position)}; fi`);
    }
    this.#insert(end, closings.join(''));
  }

  #afterFailure(command: SyntaxNode, end: number, { isInFunction }: Position): string {
    const kind = questionKind(command);
    if (!kind) return '(exit $?)';
    const isRead = this.#options.keepsStatus || isInFunction || this.#source.includes('$?', end);
    // `false && :` has the status 1, and `set -e` lets it pass.
    const answer = isRead ? 'false && :' : ':';
    if (kind === 'lookup') return answer;
    return `__docex_status=$?; if [ $__docex_status = 1 ]; then ${answer}; else (exit $__docex_status); fi`;
  }

  /** Each writer notes its failure in a file, which decides the pipeline's status. sh has no `pipefail` to do that. */
  #visitPipeline({ commands, prefixes, end }: Pipeline, position: Position): void {
    const isTested = position.isTested || prefixes.some(({ type }) => type === 'Negation');
    const inner = { ...position, isTested };
    if (commands.length < 2 || !this.#rewritesPipes) return commands.forEach((command) => this.visit(command, inner));
    const [failed, closed] = ['failed', 'closed'].map((name) =>
      shellQuote(`${this.#options.statusFile}-${end}.${name}`),
    );
    const mayStopEarly = commands.slice(1).some((command) => STOPS_EARLY.test(textOf(command)));
    for (const [index, command] of commands.entries()) {
      const reader = commands[index + 1];
      if (index === 0) this.#insert(command.pos, `{ : >|${failed}; ${mayStopEarly ? `: >|${closed}; ` : ''}`);
      const harmless = ['0', SIGPIPE_STATUS, ...(questionKind(command) ? ['1'] : [])].join('|');
      const note = `__docex_status=$?; case $__docex_status in ${harmless}) ;; *) [ -s ${closed} ] || echo $__docex_status >>${failed}; esac; exit 0`;
      if (reader) this.#insert(command.pos, `( trap ${shellQuote(note)} EXIT; ( `);
      this.visit(command, inner);
      if (reader) this.#insert(command.end, ' ) )');
      // Python and Node turn a closed pipe into an error of their own. `cat` fails first, and so shows the cause.
      const relay = `{ cat 2>/dev/null || echo >|${closed}; } | `;
      if (reader && STOPS_EARLY.test(textOf(reader))) this.#insert(reader.pos, relay);
    }
    this.#insert(
      end,
      `; (__docex_status=$?; read -r __docex_failed <${failed} || :; exit \${__docex_failed:-$__docex_status}); }`,
    );
  }

  #insert(at: number, text: string): void {
    this.edits.push(insertion(at, text));
  }
}

function questionKind(node: SyntaxNode): 'question' | 'lookup' | undefined {
  if (node.type === 'TestCommand' || node.type === 'ArithmeticCommand') return 'question';
  if (node.type === 'Redirected') return questionKind(node.command);
  if (node.type === 'Pipeline') {
    const last = node.commands.at(-1);
    return node.prefixes.some(({ type }) => type === 'Negation') ? 'question' : last && questionKind(last);
  }
  if (LOOKUP.test(textOf(node))) return 'lookup';
  return QUESTION.test(textOf(node)) ? 'question' : undefined;
}

function textOf(node: SyntaxNode | undefined): string {
  return node?.type === 'Command' ? wordsOf(node).join(' ') : '';
}
