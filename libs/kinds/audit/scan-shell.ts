import { posix } from 'node:path';
import { forEachChild, parse, type Command, type SyntaxNode } from 'unbash';
import { VerigraphError } from '../../core/error.ts';
import { lineAt } from '../../repo/files/read.ts';
import { isSecretVariable, secretFileIn } from './credential-names.ts';
import type { RuleId, Sighting } from './rules.ts';
import { scanScript } from './scan-script.ts';

const PROGRAMS: [RuleId, RegExp][] = [
  ['dynamic-execution', /^eval$/],
  ['network', /^(?:curl|wget|nc|ncat|ssh|scp|sftp|ftp|npx|bunx|prebuild-install|node-pre-gyp)$/],
  ['disk-write', /^(?:rm|rmdir|cp|mv|mkdir|ln|chmod|chown|tee|dd|touch|truncate|rimraf)$/],
];
const FETCHES = /^(?:git (?:clone|fetch|pull)|(?:npm|pnpm|yarn|pip3?) (?:install|add|i))$/;
const SHELL = /^(?:ba|da|z)?sh$/;
const INTERPRETER = /^(?:(?:ba|da|z)?sh|node|python3?|perl|ruby)$/;
const WRAPPER = /^(?:sudo|env|exec|nohup|command|time|cross-env)$/;

export interface ShellScan {
  sightings: Sighting[];
  /** The words of each simple command, from the program on. */
  commands: string[][];
}

/** What a shell script can do, inline `node -e` and `sh -c` code included. Throws if it does not parse. */
export function scanShell(text: string, file: string): ShellScan {
  const script = parse(text);
  const [error] = script.errors ?? [];
  if (error)
    throw new VerigraphError(`The shell does not parse: ${error.message}.`, { file, line: lineAt(text, error.pos) });

  const scan: ShellScan = { sightings: [], commands: [] };
  const visit = (node: SyntaxNode): void => {
    const words = node.type === 'Command' ? wordsOf(node) : [];
    if (words.length > 0) scan.commands.push(words);
    for (const [rule, pattern] of [...triggersAt(node), ...programTriggers(words)]) {
      scan.sightings.push({ rule, pattern, offset: node.pos });
    }
    const inline = node.type === 'Command' ? inlineCode(node, file) : undefined;
    for (const seen of inline?.sightings ?? []) scan.sightings.push({ ...seen, offset: node.pos });
    for (const command of inline?.commands ?? []) scan.commands.push(command);
    forEachChild(node, visit);
  };
  visit(script);
  return scan;
}

function wordsOf({ name, args }: Command): string[] {
  const words = name ? [name.value, ...args.map((word) => (word.type === 'Word' ? word.value : word.text))] : [];
  // `command -v curl` only asks where curl is.
  if (words[0] === 'command' && /^-v$/i.test(words[1] ?? '')) return [];
  const start = words.findIndex((word) => !WRAPPER.test(posix.basename(word)) && !/^-|^\w+=/.test(word));
  return start === -1 ? [] : words.slice(start);
}

function programTriggers([path = '', verb]: string[]): [RuleId, string][] {
  const program = posix.basename(path);
  if (FETCHES.test(`${program} ${verb}`)) return [['network', `${program} ${verb}`]];
  return PROGRAMS.filter(([, pattern]) => pattern.test(program)).map(([rule]) => [rule, program]);
}

function triggersAt(node: SyntaxNode): [RuleId, string][] {
  if (node.type === 'Pipeline') {
    const fed = node.commands.slice(1).flatMap((command) => (command.type === 'Command' ? [wordsOf(command)] : []));
    const [reader] = fed.find(readsCodeFromStdin) ?? [];
    return reader ? [['dynamic-execution', `a pipe into ${posix.basename(reader)}`]] : [];
  }
  if (node.type === 'Redirect' && /^&?>[>|]?$/.test(node.operator)) {
    const target = node.target?.value ?? '';
    if (/^\/dev\/(?:tcp|udp)\//.test(target)) return [['network', 'a redirection to a socket']];
    return /^(?:\/dev\/|nul$)/i.test(target) ? [] : [['disk-write', 'a redirection']];
  }
  if (node.type === 'SimpleExpansion' || node.type === 'ParameterExpansion') {
    const name = node.type === 'SimpleExpansion' ? node.text.slice(1) : node.parameter;
    return /[A-Z]/.test(name) && isSecretVariable(name) ? [['credentials', `$${name}`]] : [];
  }
  const file = node.type === 'Word' ? secretFileIn(node.value) : undefined;
  return file ? [['credentials', file]] : [];
}

function readsCodeFromStdin([program = '', first]: string[]): boolean {
  return INTERPRETER.test(posix.basename(program)) && (first === undefined || /^-(?:s|e?u?x?)$/.test(first));
}

function inlineCode(command: Command, file: string): ShellScan | undefined {
  const [path = '', ...rest] = wordsOf(command);
  const program = posix.basename(path);
  const after = (flag: RegExp): string | undefined => rest.find((_, index) => flag.test(rest[index - 1] ?? ''));
  const code = SHELL.test(program)
    ? after(/^-[a-z]*c$/)
    : program === 'node'
      ? after(/^(?:-p?e|-p|--eval|--print)$/)
      : undefined;
  // `sh -c "$(curl …)"` and `bash <(curl …)` run what another command prints.
  const runsOutput = INTERPRETER.test(program) && (/^(?:\$\(|`)/.test(code ?? '') || rest[0]?.startsWith('<('));
  if (runsOutput)
    return {
      sightings: [{ rule: 'dynamic-execution', pattern: `${program} of a command's output`, offset: 0 }],
      commands: [],
    };
  if (code === undefined) return undefined;
  if (program !== 'node') return scanShell(code, file);
  // Any string in the code may name a file that it loads.
  return { sightings: scanScript(code, 'inline.cjs'), commands: [code.split(/['"`]/)] };
}
