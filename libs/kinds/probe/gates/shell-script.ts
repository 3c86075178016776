import { parse, type AndOr, type Command, type Pipeline, type Script, type Statement } from 'unbash';

/** A way in which a script can lose a program's exit status. */
export type Hazard = 'or-true' | 'pipe' | 'sequence' | 'background';

export interface ShellScript {
  /** The words of each simple command. */
  commands: string[][];
  hazards: Hazard[];
  /** Only simple commands joined by `&&`, so that each one's failure is the script's. */
  isChain: boolean;
}

/** Builtins, and programs that only move text or files about. */
const PLUMBING = new Set(
  `: . [ awk basename cat cd chmod cp cut date dirname echo eval exit export false head local ls mkdir mktemp mv printf
   pwd read readlink realpath return rimraf rm sed set shift sleep sort source tail tee test touch tr trap true type
   uniq unset wait wc which`.split(/\s+/),
);

export function isPlumbing(program: string): boolean {
  return PLUMBING.has(program);
}

export function readShellScript(source: string): ShellScript {
  const nodes: { type?: string }[] = [];
  // The tree computes its parts on demand, and serialising it is the library's one way to reach them all.
  JSON.stringify(parse(source), (_key, value: unknown) => {
    if (typeof value === 'object' && value !== null) nodes.push(value);
    return value;
  });
  const ofType = <Node extends { type: string }>(type: Node['type']): Node[] =>
    nodes.filter((node): node is Node => node.type === type);

  const commands = ofType<Command>('Command')
    .map(wordsOf)
    .filter((words) => words.length > 0);
  const settings = commands.filter(([name]) => name === 'set').flat();
  const stopsOnError = settings.some((word) => /^-[a-df-z]*e|^errexit$/.test(word));
  const found: Record<Hazard, boolean> = {
    'or-true': ofType<AndOr>('AndOr').some(
      ({ commands: parts, operators }) => operators.at(-1) === '||' && doesWork(parts[0]) && succeeds(parts.at(-1)),
    ),
    pipe:
      !settings.includes('pipefail') &&
      ofType<Pipeline>('Pipeline').some(({ commands: parts }) => parts.slice(0, -1).some(doesWork)),
    background: ofType<Statement>('Statement').some(({ background }) => background),
    sequence:
      !stopsOnError &&
      !source.includes('$?') &&
      ofType<Script>('Script').some((script) => script.commands.slice(0, -1).some(({ command }) => doesWork(command))),
  };
  const isChain =
    ofType<Statement>('Statement').length === 1 &&
    !found.background &&
    ofType<Statement>('Statement').every(({ command }) =>
      command.type === 'AndOr'
        ? !command.operators.includes('||') && command.commands.every(({ type }) => type === 'Command')
        : command.type === 'Command',
    );
  return { commands, isChain, hazards: (Object.keys(found) as Hazard[]).filter((hazard) => found[hazard]) };
}

function wordsOf({ name, suffix }: Command): string[] {
  return name ? [name.value, ...suffix.flatMap((word) => (word.type === 'Word' ? word.value : []))] : [];
}

function doesWork(node: Statement['command'] | undefined): boolean {
  if (node?.type !== 'Command') return node !== undefined && node.type !== 'Function';
  return node.name !== undefined && !isPlumbing(node.name.value);
}

function succeeds(node: Statement['command'] | undefined): boolean {
  return node?.type === 'Command' && /^(?:true|:|echo|printf|exit 0)(?: |$)/.test(wordsOf(node).join(' '));
}
