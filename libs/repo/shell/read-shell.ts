import {
  forEachChild,
  parse,
  type AndOr,
  type Command,
  type If,
  type Pipeline,
  type Statement,
  type SyntaxNode,
} from 'unbash';
import { applyBuiltin, fateOf, folderAfter, loopBody, newShell, subshell, type Context } from './shell-state.ts';
import { onlySucceeds, passesFailureOn, wordsOf, type Ignored } from './status.ts';
import { shellArguments, unwrap, type Unwrapped } from './wrappers.ts';

/** One simple command. A line that only sets variables or redirects has no words. */
export interface ShellCommand extends Unwrapped {
  /** Its words as typed, wrappers included. `$NAME` stays as it is. */
  typed: string[];
  /** The variables that are assigned in front of it. `variables` also has the exported ones. */
  assigned: [name: string, value: string][];
  /** Where it runs, after any `cd`. Absent when that cannot be told. */
  folder?: string;
  /** The files that its output is sent to. */
  writes: string[];
  /** The operator after it. A line end counts as `;`, and the last command has none. */
  then: '' | ';' | '&&' | '||' | '|' | '&';
  /** Absent when its failure fails the script. */
  ignored?: Ignored;
  /** It may be skipped although nothing failed: it is in a branch, a loop or a function, or after `||` or `exit`. */
  isConditional: boolean;
  /** It is inside `$(…)`, backticks or `<(…)`. */
  isSubstituted: boolean;
  /** Where it starts in the script. */
  offset: number;
}

export interface ShellScript {
  /** In the order in which they start. The commands of `sh -c '…'` stand in its place, with `sh` as a wrapper. */
  commands: ShellCommand[];
  /** The names of the functions that the script defines. */
  functions: string[];
  /** The first syntax error. The commands are then those that could still be read. */
  error?: { message: string; offset: number };
}

export interface ShellOptions {
  /** The folder in which the script starts. The default is `.`. */
  folder?: string;
  /** The options that the shell starts with, such as `['-e', '-o', 'pipefail']`. */
  flags?: readonly string[];
  /** Called for every node of the syntax tree, for what the commands do not show. */
  onNode?: (node: SyntaxNode, offset: number) => void;
}

const DEEPEST_SHELL = 4;
const DEEPEST_SUBSTITUTION = 16;
/** How far after a failure to look for the `exit` that passes it on. */
const LOOK_AHEAD = 20_000;

/** Reads a POSIX shell or Bash script without running it. It never throws. */
export function readShell(source: string, { folder = '.', flags = [], onNode }: ShellOptions = {}): ShellScript {
  const shell = newShell({ folder, exported: {} }, flags);
  const reader = new ScriptReader(source, { commands: [], functions: [] }, onNode, 0);
  try {
    reader.read({ shell, isTested: false, isConditional: false, substitutions: 0, wrappers: [] });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    reader.script.error ??= { message: 'it is nested too deeply', offset: 0 };
  }
  const last = reader.script.commands.at(-1);
  if (last?.then === ';') last.then = '';
  return reader.script;
}

class ScriptReader {
  readonly script: ShellScript;
  readonly #source: string;
  readonly #onNode: ShellOptions['onNode'];
  readonly #depth: number;
  readonly #functions = new Map<string, SyntaxNode>();

  constructor(source: string, script: ShellScript, onNode: ShellOptions['onNode'], depth: number) {
    this.script = script;
    this.#source = source;
    this.#onNode = onNode;
    this.#depth = depth;
  }

  read(context: Context): void {
    const tree = parse(this.#source);
    const [error] = tree.errors ?? [];
    if (error) this.script.error ??= { message: error.message, offset: context.offset ?? error.pos };
    this.#visit(tree, context);
  }

  #visit(node: SyntaxNode, context: Context): void {
    this.#onNode?.(node, context.offset ?? node.pos);
    const children = (inner: Context): void => forEachChild(node, (child) => this.#visit(child, inner));
    switch (node.type) {
      case 'Script':
      case 'CompoundList':
        return this.#list(node.commands, context);
      case 'AndOr':
        return this.#andOr(node, context);
      case 'Pipeline':
        return this.#pipeline(node, context);
      case 'If':
        return this.#if(node, context);
      case 'Command':
        return this.#command(node, context);
      case 'TestCommand':
        children(context);
        return void this.#add(this.#source.slice(node.pos, node.end).split(/\s+/), node, context);
      case 'Redirected': {
        const start = this.script.commands.length;
        children(context);
        return void this.script.commands
          .at(-1)
          ?.writes.push(...(this.script.commands.length > start ? writesOf(node) : []));
      }
      case 'Subshell':
        return children(subshell(context, fateOf(context)));
      case 'CommandExpansion':
      case 'ProcessSubstitution':
        // The parser reads a substitution's text again at each level.
        if (context.substitutions >= DEEPEST_SUBSTITUTION) throw new RangeError('Too many nested substitutions.');
        return children({ ...subshell(context, context.ignored), substitutions: context.substitutions + 1 });
      case 'While':
        this.#visit(node.clause, { ...context, ignored: 'condition', isTested: true });
        return this.#visit(node.body, loopBody(context));
      case 'For':
        for (const word of node.wordlist ?? []) this.#visit(word, { ...context, ignored: 'substitution' });
        return this.#visit(node.body, loopBody(context));
      case 'Case':
        return children({ ...context, isConditional: true });
      case 'Function':
        this.#functions.set(node.name.value, node.body);
        this.script.functions.push(node.name.value);
        // Calls are not followed, so a function's own status is taken to count.
        return children({ ...subshell(context, context.shell.ignored), isConditional: true });
      default:
        return children(context);
    }
  }

  #list(statements: readonly Statement[], context: Context): void {
    for (const [index, { command, background, end }] of statements.entries()) {
      const next = statements[index + 1];
      if (background) {
        const isAwaited = /\bwait +(?:-n|"?[$%])/.test(this.#after(end));
        this.#visit(command, subshell(context, isAwaited ? context.shell.ignored : 'background'));
      } else if (!next) this.#visit(command, context);
      else this.#visit(command, { ...context, ignored: this.#keepsStatus(next) ? context.shell.ignored : 'sequence' });
      if (background) this.#follow('&');
    }
  }

  /** True for `exit`, `exit $?`, `status=$?` and the like, but not for `echo $?`. */
  #keepsStatus(next: Statement): boolean {
    const text = this.#source.slice(next.pos, next.end);
    if (!/\$\?|PIPESTATUS|^(?:exit|return);?$/.test(text)) return false;
    return /^(?:\[|test )/.test(text) || this.#passesFailureOn(next);
  }

  #andOr({ commands, operators }: AndOr, context: Context): void {
    const firstOr = operators.indexOf('||');
    for (const [index, command] of commands.entries()) {
      const nextOr = operators.indexOf('||', index);
      const handlers = nextOr === -1 ? [] : commands.slice(nextOr + 1);
      const isLast = index === commands.length - 1;
      this.#visit(command, {
        ...context,
        ignored: handlers.length > 0 ? this.#fateBefore(handlers, command, context) : context.ignored,
        isTested: context.isTested || !isLast,
        isConditional: context.isConditional || (firstOr !== -1 && index > firstOr) || isAfterTest(commands[index - 1]),
      });
      if (!isLast) this.#follow(operators[index] ?? ';');
    }
  }

  #fateBefore(handlers: readonly SyntaxNode[], command: SyntaxNode, context: Context): Ignored | undefined {
    const textOf = ({ pos, end }: SyntaxNode): string => this.#source.slice(pos, end);
    const last = handlers.at(-1) ?? command;
    if (this.#passesFailureOn(last))
      return /^(?:false|return)/.test(textOf(last)) ? fateOf(context) : context.shell.ignored;
    // In `test || test`, the second try decides.
    if (textOf(last) === textOf(command)) return fateOf(context);
    return onlySucceeds(last) ? 'or-true' : 'fallback';
  }

  #pipeline({ commands, prefixes, end }: Pipeline, context: Context): void {
    const isNegated = prefixes.some(({ type }) => type === 'Negation');
    const whole: Context = isNegated ? { ...context, ignored: 'condition', isTested: true } : context;
    const keepsAll = context.shell.pipefail || /^[^\n]*\n?[^\n]*PIPESTATUS/.test(this.#after(end, 300));
    for (const [index, command] of commands.entries()) {
      const isLast = index === commands.length - 1;
      this.#visit(command, commands.length > 1 ? subshell(whole, isLast || keepsAll ? fateOf(whole) : 'pipe') : whole);
      if (!isLast) this.#follow('|');
    }
  }

  #if(node: If, context: Context): void {
    const branch = { ...context, isConditional: true };
    for (const [index, { clause, then }] of [node, ...node.elif].entries()) {
      const [first] = clause.commands;
      const isNegated = first?.command.type === 'Pipeline' && first.command.prefixes[0]?.type === 'Negation';
      const onFailure = isNegated ? then : node.else;
      const start = this.script.commands.length;
      this.#visit(clause, { ...(index === 0 ? context : branch), ignored: 'condition', isTested: true });
      // `if ! check; then exit 1; fi` is a way to fail on the check.
      if (onFailure && this.#passesFailureOn(onFailure)) {
        for (const command of this.script.commands.slice(start))
          if (command.ignored === 'condition') command.ignored = context.shell.ignored;
      }
      this.#visit(then, branch);
    }
    if (node.else) this.#visit(node.else, branch);
  }

  #command(node: Command, context: Context): void {
    const typed = wordsOf(node);
    // A line that only assigns has the status of the command that it substitutes.
    const substituted = { ...context, ignored: typed.length === 0 ? fateOf(context) : ('substitution' as const) };
    forEachChild(node, (child) => this.#visit(child, substituted));
    const command = this.#add(typed, node, context);
    const { script, flags } = shellArguments(command);
    // A script that comes from a variable or from another command cannot be read.
    if (script === undefined || this.#depth >= DEEPEST_SHELL || /^(?:\$\S*$|\$\(|`)/.test(script))
      return applyBuiltin(command.words, context);
    this.script.commands.pop();
    const start = this.script.commands.length;
    const { folder, variables: exported, ignored, wrappers, program, offset } = command;
    const shell = newShell({ folder, exported, ignored }, flags);
    const inner = { ...context, shell, ignored, isTested: false, wrappers: [...wrappers, program], offset };
    new ScriptReader(script, this.script, this.#onNode, this.#depth + 1).read(inner);
    if (this.script.commands.length > start) this.script.commands.at(-1)?.writes.push(...command.writes);
  }

  #add(typed: string[], node: SyntaxNode, context: Context): ShellCommand {
    const { shell, isConditional } = context;
    const unwrapped = unwrap(typed);
    const assigned = (node.type === 'Command' ? node.prefix : []).flatMap((part): [string, string][] =>
      part.type === 'Assignment' ? [[part.name, part.value.type === 'Word' ? part.value.value : '']] : [],
    );
    const command: ShellCommand = {
      ...unwrapped,
      typed,
      assigned,
      wrappers: [...context.wrappers, ...unwrapped.wrappers],
      variables: { ...shell.exported, ...Object.fromEntries(assigned), ...unwrapped.variables },
      folder: folderAfter(shell.folder, unwrapped.folder ?? '.'),
      writes: node.type === 'Command' ? writesOf(node) : [],
      then: ';',
      ignored: typed[0] === 'exec' ? shell.ignored : fateOf(context),
      isConditional: isConditional || shell.hasExited,
      isSubstituted: context.substitutions > 0,
      offset: context.offset ?? node.pos,
    };
    this.script.commands.push(command);
    return command;
  }

  #follow(operator: ShellCommand['then']): void {
    const last = this.script.commands.at(-1);
    if (last) last.then = operator;
  }

  #passesFailureOn(handler: SyntaxNode): boolean {
    return passesFailureOn(handler, this.#after(handler.end), this.#functions);
  }

  #after(offset: number, length = LOOK_AHEAD): string {
    return this.#source.slice(offset, offset + length);
  }
}

function isAfterTest(node: SyntaxNode | undefined): boolean {
  return node?.type === 'TestCommand' || (node?.type === 'Command' && /^(?:\[|test)$/.test(node.name?.value ?? ''));
}

function writesOf({ redirects }: Pick<Command, 'redirects'>): string[] {
  return redirects.flatMap((redirect) =>
    redirect.type === 'Redirect' && /^&?>[>|]?$/.test(redirect.operator) ? (redirect.target?.value ?? []) : [],
  );
}
