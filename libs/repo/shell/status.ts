import { forEachChild, type Command, type SyntaxNode } from 'unbash';

/** Why a command's failure does not fail its script. */
export type Ignored = 'or-true' | 'fallback' | 'pipe' | 'sequence' | 'background' | 'condition' | 'substitution';

const GIVES_UP = /^(?:die|fail|fatal|abort|bail|error_exit)$/;

export function wordsOf({ name, args }: Command): string[] {
  return name ? [name.value, ...args.map((word) => (word.type === 'Word' ? word.value : word.text))] : [];
}

/**
 * Whether the code that runs after a failure passes the failure on: it exits with an error, or it sets a variable
 * that the script later turns into its status.
 */
export function passesFailureOn(
  handler: SyntaxNode,
  scriptEnd: string,
  functions: ReadonlyMap<string, SyntaxNode>,
): boolean {
  return commandsIn(handler).some((command) => {
    const [name = ''] = wordsOf(command);
    const body = functions.get(name);
    if (body ? commandsIn(body).some(fails) : fails(command) || GIVES_UP.test(name)) return true;
    const variables =
      name === '' ? command.prefix.flatMap((part) => (part.type === 'Assignment' ? part.name : [])) : [];
    return variables.some((variable) => decidesStatus(variable, scriptEnd));
  });
}

/** `true`, a message or `exit 0`, whose success replaces the failure. */
export function onlySucceeds(handler: SyntaxNode): boolean {
  return commandsIn(handler).every((command) =>
    /^(?:true|:|echo|printf|(?:exit|return) 0)(?: |$)/.test(wordsOf(command).join(' ')),
  );
}

function fails(command: Command): boolean {
  const [name, status] = wordsOf(command);
  return name === 'false' || ((name === 'exit' || name === 'return') && status !== '0');
}

function decidesStatus(variable: string, scriptEnd: string): boolean {
  return new RegExp(`(?:\\b(?:exit|return|test) |\\[ |\\(\\()[^\\n;]{0,80}\\b${variable}\\b`).test(scriptEnd);
}

function commandsIn(node: SyntaxNode, found: Command[] = []): Command[] {
  if (node.type === 'Command') found.push(node);
  else forEachChild(node, (child) => void commandsIn(child, found));
  return found;
}
