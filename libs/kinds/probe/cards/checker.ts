import { realpathSync, statSync } from 'node:fs';
import { extname, join, posix, resolve } from 'node:path';
import { forEachChild, parse, type SyntaxNode, type Word } from 'unbash';
import { VerigraphError } from '../../../core/error.ts';
import { shellQuote } from '../../../repo/shell/quote.ts';
import { isFile } from '../../../repo/files/disk.ts';
import type { CheckerEntry } from './card-schema.ts';

/** A checker that can be started from any folder. */
export interface Checker {
  /** Shell, in which "$@" stands for the card's arguments. */
  command: string;
  /** The files that the command names. Absolute. */
  files: string[];
}

/** Where the paths in a card lead. Both are absolute. */
export interface Folders {
  root: string;
  toys?: string;
}

const INTERPRETERS: Record<string, string> = {
  '.js': 'node',
  '.mjs': 'node',
  '.cjs': 'node',
  '.sh': 'sh',
  '.py': 'python3',
};

/** The part of a path below `toys/`, if it is there. */
export function toyName(path: string): string | undefined {
  return /^toys\/(.+)/s.exec(posix.normalize(path))?.[1];
}

export function locate(path: string, { root, toys }: Folders): string {
  const toy = toyName(path);
  return toy !== undefined && toys !== undefined ? join(toys, toy) : resolve(root, path);
}

export function checkerOfEntry({ ref, cmd = '' }: Pick<CheckerEntry, 'ref' | 'cmd'>, folders: Folders): Checker {
  const file = ref === undefined ? undefined : locate(ref, folders);
  if (file !== undefined && !isFile(file))
    throw new VerigraphError(`The checker ${ref} does not exist.`, {
      advice: 'Correct the "ref" in the card\'s "verify" list.',
    });
  if (file !== undefined && cmd === '') return fileChecker(file);
  const { command, files } = commandChecker(cmd, (path) => locate(path, folders));
  return { command, files: file === undefined ? files : [file, ...files] };
}

/** `--subject`: a file, or a command as the user would type it in `cwd`. */
export function subjectChecker(subject: string, cwd: string): Checker {
  if (isFile(resolve(cwd, subject))) return fileChecker(resolve(cwd, subject));
  const isPath = !/[\s$~'"]/.test(subject) && (subject.includes('/') || extname(subject) in INTERPRETERS);
  if (isPath)
    throw new VerigraphError('The subject is not a file.', {
      file: subject,
      advice: 'Give --subject the path of the checker, or a shell command that runs it.',
    });
  return commandChecker(subject, (path) => resolve(cwd, path));
}

function fileChecker(path: string): Checker {
  const file = realpathSync(path);
  const interpreter = INTERPRETERS[extname(path).toLowerCase()];
  // An executable script names its own interpreter, which for a `.sh` file is often bash.
  const startsItself = interpreter === undefined || (interpreter !== 'node' && statSync(file).mode & 0o100);
  return { command: `${startsItself ? '' : `${interpreter} `}${shellQuote(file)} "$@"`, files: [file] };
}

/** The command runs in a scratch folder, so each word that names a file becomes absolute. Folders stay relative. */
function commandChecker(text: string, absolute: (path: string) => string): Checker {
  const script = parse(text);
  const [first, second] = script.commands;
  const problem = script.errors?.[0]?.message ?? (first ? undefined : 'it is empty');
  if (problem) throw new VerigraphError(`The checker's command is not valid shell: ${problem}.`);

  const files: string[] = [];
  const edits = pathWords(script).flatMap(({ pos, end, value }) => {
    const flag = /^--?[\w-]+=/.exec(value)?.[0] ?? '';
    const file = absolute(value.slice(flag.length));
    if (!isFile(file)) return [];
    files.push(file);
    return { pos, end, text: flag + shellQuote(file) };
  });
  const only = second ? undefined : first?.command;
  const isOneCall = only?.type === 'Command' || (only?.type === 'Pipeline' && only.commands.length === 1);
  if (isOneCall && !usesArguments(script)) edits.push({ pos: only.end, end: only.end, text: ' "$@"' });

  const command = edits.reduceRight(
    (whole, edit) => whole.slice(0, edit.pos) + edit.text + whole.slice(edit.end),
    text,
  );
  return { command, files };
}

/** Arguments, and command names that hold a slash. Never the target of a redirection, which would be written to. */
function pathWords(node: SyntaxNode): Word[] {
  if (node.type === 'Command') {
    const name = node.name?.value.includes('/') ? [node.name] : [];
    return [...name, ...node.args.filter((argument) => argument.type === 'Word')];
  }
  const found: Word[] = [];
  if (node.type !== 'Word') forEachChild(node, (child) => found.push(...pathWords(child)));
  return found;
}

function usesArguments(node: SyntaxNode): boolean {
  let uses = node.type.endsWith('Expansion') && 'text' in node && /^\$\{?[@*1-9]/.test(node.text);
  forEachChild(node, (child) => (uses ||= usesArguments(child)));
  return uses;
}
