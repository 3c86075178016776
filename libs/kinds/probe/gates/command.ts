import { posix } from 'node:path';
import type { Workspace } from '../../../core/workspace.ts';
import { programName } from '../../../repo/shell/wrappers.ts';
import { commandsRunBy, type FinalCommand } from '../../../repo/tasks/follow.ts';
import type { Tool } from '../../../repo/tasks/tools.ts';
import type { Gate } from './settings.ts';

const HAZARDS = ['or-true', 'pipe', 'sequence', 'background'] as const;

/** A way in which a script can lose a program's exit status. */
export type Hazard = (typeof HAZARDS)[number];

/** What can be told of a gate from its text, and from the scripts that it calls. */
export interface CommandFacts {
  /** The programs that do its work, each with whether it is a known checker. */
  programs: Map<string, boolean>;
  /** Known tools, such as `go test`. */
  tools: string[];
  /** The languages that the tools of the gate's kind check. Absent when it has no such tool. */
  languages?: Tool['language'][];
  /** One of its tools is a linter or a formatter. */
  lints: boolean;
  words: string[];
  /** Its words read as paths from the root, each cut before its first wildcard. */
  paths: string[];
  hazards: Hazard[];
  /** A flag that makes a checker exit 0 whatever it finds. */
  lenientFlag?: string;
  /** It is only known checkers joined by `&&`, so a failure in any part of the repository reaches its exit status. */
  isPlain: boolean;
}

const LENIENT_FLAG = /^--(?:exit-zero|(?:issues-)?exit-code=0|pass-on-failing-test-suite)$/;
/** Builtins, and programs that only move text or files about. */
const PLUMBING = new Set(
  `: . [ awk basename cat cd chmod cp cut date dirname echo eval exit export false head local ls mkdir mktemp mv printf
   pwd read readlink realpath return rimraf rm sed set shift sleep sort source tail tee test touch tr trap true type
   uniq unset wait wc which`.split(/\s+/),
);
const CONTAINER = /^(?:docker|podman|kubectl)/;
/** These wrappers do not look for their command on PATH, so a stub has to replace the wrapper itself. */
const LOADS_ITS_COMMAND = /^(?:docker(?:-compose)?|podman|kubectl|python[\d.]*|py|php|go|bundle)$/;

export function readCommand(workspace: Workspace, gate: Pick<Gate, 'command' | 'cwd' | 'kind'>): CommandFacts {
  const all = commandsRunBy(workspace, gate.command, { folder: gate.cwd, entersProjects: false });
  const working = all.filter(({ program }) => !PLUMBING.has(program) && /^\w[\w.+-]*$/.test(program));
  const tools = working.flatMap((command) => checkerOf(command) ?? []);
  const ofKind = tools.filter(({ kind }) => (kind === 'test') === (gate.kind === 'test'));
  const words = working.flatMap((command) => [command.program, ...command.words.slice(1)]);
  const lenientFlag = words.find((word) => LENIENT_FLAG.test(word));
  const programs = new Map<string, boolean>();
  for (const command of working) {
    const program = programToStub(command);
    programs.set(program, checkerOf(command) !== undefined || programs.get(program) === true);
  }
  const ignored = new Set(working.map((command) => (command.ignored === 'runner' ? 'or-true' : command.ignored)));
  return {
    programs,
    tools: tools.map(({ name }) => name),
    languages: ofKind.length > 0 ? ofKind.map(({ language }) => language) : undefined,
    lints: tools.some(({ kind }) => kind === 'lint' || kind === 'format'),
    words,
    paths: [...all.filter(({ program }) => program === 'cd'), ...working].flatMap((command) =>
      pathsOf(command, gate.cwd),
    ),
    hazards: HAZARDS.filter((hazard) => ignored.has(hazard)),
    lenientFlag,
    isPlain: !lenientFlag && all.every((command) => checkerOf(command) && !command.ignored && !command.isConditional),
  };
}

/** A tool in a container may see other files than the copy's, and a general build tool may check any language. */
function checkerOf({ tool, wrappers }: FinalCommand): Tool | undefined {
  return tool?.language === 'any' || wrappers.some((wrapper) => CONTAINER.test(wrapper)) ? undefined : tool;
}

function programToStub({ typed, words, program }: FinalCommand): string {
  const wrapping = typed.slice(0, Math.max(typed.length - words.length, 0)).map(programName);
  return wrapping.find((name) => LOADS_ITS_COMMAND.test(name)) ?? program;
}

function pathsOf({ words, folder }: FinalCommand, cwd: string): string[] {
  const operands = words.slice(1).filter((word) => !word.startsWith('-'));
  return operands.map((word) => posix.join(folder ?? cwd, beforeWildcard(word), '.')).filter((path) => path !== '.');
}

function beforeWildcard(word: string): string {
  const wildcard = word.search(/[*?{]|\.\.\./);
  return wildcard === -1 ? word : word.slice(0, word.lastIndexOf('/', wildcard) + 1);
}
