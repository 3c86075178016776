import { posix } from 'node:path';
import type { Workspace } from '../../../core/workspace.ts';
import { LAUNCHERS, delegatedScripts } from './delegation.ts';
import type { Gate } from './settings.ts';
import { isPlumbing, readShellScript, type Hazard } from './shell-script.ts';
import { toolName } from './tools.ts';

/** What can be told of a gate from its text, and from the scripts that it calls. */
export interface CommandFacts {
  /** The programs that do its work, each with whether it is a known checker. */
  programs: Map<string, boolean>;
  /** Known tools, such as `go test`. */
  tools: string[];
  words: string[];
  /** Its words read as paths from the root, each cut before its first wildcard. */
  paths: string[];
  hazards: Hazard[];
  /** A flag that makes a checker exit 0 whatever it finds. */
  lenientFlag?: string;
  /** Known checkers joined by `&&` and nothing else, so no part of the repository has a status of its own to lose. */
  isPlain: boolean;
}

const MOST_SCRIPTS = 100;
const LENIENT_FLAG = /^--(?:exit-zero|(?:issues-)?exit-code=0|pass-on-failing-test-suite)$/;
/** These run the rest of their words as a command. */
const WRAPPERS =
  /^(?:npx|pnpx|bunx|uvx|env|exec|command|time|timeout|nice|xargs|cross-env|c8|nyc|(?:npm|pnpm|yarn) (?:exec|dlx)|(?:uv|poetry|pipenv|pdm|coverage) run)(?= )/;

export function readCommand(workspace: Workspace, { command, cwd }: Pick<Gate, 'command' | 'cwd'>): CommandFacts {
  const facts: CommandFacts = { programs: new Map(), tools: [], words: [], paths: [], hazards: [], isPlain: true };
  // A set's loop also visits what is added during it, and visits nothing twice.
  const scripts = new Set([command]);
  for (const script of scripts) {
    const { commands, hazards, isChain } = readShellScript(script);
    facts.isPlain &&= isChain;
    facts.hazards.push(...hazards);
    for (const words of commands.map(unwrapped)) {
      const inner = delegatedScripts(workspace, cwd, words);
      for (const text of inner) if (scripts.size < MOST_SCRIPTS) scripts.add(text);
      if (inner.length > 0) continue;
      const known = facts.tools.length;
      addCall(facts, words, cwd);
      facts.isPlain &&= facts.tools.length > known;
    }
  }
  const lenientFlag = facts.words.find((word) => LENIENT_FLAG.test(word));
  return lenientFlag ? { ...facts, lenientFlag, isPlain: false } : facts;
}

function addCall(facts: CommandFacts, [path = '', ...args]: string[], cwd: string): void {
  const program = posix.basename(path);
  if (program === 'cd') facts.paths.push(posix.join(cwd, args[0] ?? '', '.'));
  if (isPlumbing(program) || !/^\w[\w.+-]*$/.test(program)) return;
  // `python -m pytest` and `yarn jest` name their tool among their arguments.
  const isHost = /^python[\d.]*$/.test(program) || ['node', 'pnpm', 'yarn'].includes(program);
  const guest = isHost ? args.map((word) => toolName(posix.parse(word).name, [])).find(Boolean) : undefined;
  const tool = toolName(program, args) ?? guest;
  const worker = guest && LAUNCHERS.includes(program) ? guest : program;
  facts.programs.set(worker, tool !== undefined || facts.programs.get(worker) === true);
  if (tool) facts.tools.push(tool);
  facts.words.push(program, ...args);
  const operands = args.filter((word) => !word.startsWith('-')).map(beforeWildcard);
  facts.paths.push(...operands.map((word) => posix.join(cwd, word, '.')).filter((operand) => operand !== '.'));
}

function unwrapped(words: string[]): string[] {
  const wrapper = WRAPPERS.exec(words.slice(0, 3).join(' '))?.[0];
  if (!wrapper) return words;
  const rest = words.slice(wrapper.split(' ').length);
  const start = rest.findIndex((word) => !/^-|^\w+=|^\d|^\{\}$/.test(word));
  return start === -1 ? words : unwrapped(rest.slice(start));
}

function beforeWildcard(word: string): string {
  const wildcard = word.search(/[*?{]|\.\.\./);
  return wildcard === -1 ? word : word.slice(0, word.lastIndexOf('/', wildcard) + 1);
}
