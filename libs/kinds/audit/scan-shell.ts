import type { SyntaxNode } from 'unbash';
import { VerigraphError } from '../../core/error.ts';
import { lineAt } from '../../repo/files/read.ts';
import { readShell } from '../../repo/shell/read-shell.ts';
import { wordsOf } from '../../repo/shell/status.ts';
import { isShell, shellArguments, unwrap, type Unwrapped } from '../../repo/shell/wrappers.ts';
import { isSecretVariable, secretFileIn } from './credential-names.ts';
import type { RuleId, Sighting } from './rules.ts';
import { scanScript } from './scan-script.ts';

const PROGRAMS: [RuleId, RegExp][] = [
  ['dynamic-execution', /^eval$/],
  ['network', /^(?:curl|wget|nc|ncat|ssh|scp|sftp|ftp|npx|bunx|prebuild-install|node-pre-gyp)$/],
  ['disk-write', /^(?:rm|rmdir|cp|mv|mkdir|ln|chmod|chown|tee|dd|touch|truncate|rimraf)$/],
];
const FETCHES = /^(?:git (?:clone|fetch|pull)|(?:npm|pnpm|yarn|pip3?) (?:install|add|i))$/;

export interface ShellScan {
  sightings: Sighting[];
  /** The words of each simple command, from the program on. */
  commands: string[][];
}

/** What a shell script can do, inline `node -e` and `sh -c` code included. Throws if it does not parse. */
export function scanShell(text: string, file: string): ShellScan {
  const scan: ShellScan = { sightings: [], commands: [] };
  const record = (triggers: [RuleId, string][], offset: number): void =>
    triggers.forEach(([rule, pattern]) => scan.sightings.push({ rule, pattern, offset }));
  const { commands, error } = readShell(text, { onNode: (node, offset) => record(triggersAt(node), offset) });
  if (error)
    throw new VerigraphError(`The shell does not parse: ${error.message}.`, { file, line: lineAt(text, error.offset) });

  for (const command of commands.filter(({ words }) => words.length > 0)) {
    scan.commands.push(command.words);
    record(programTriggers(command), command.offset);
    const code = inlineCode(command);
    if (command.program !== 'node' || code === undefined || isOutput(code)) continue;
    for (const seen of scanScript(code, 'inline.cjs')) scan.sightings.push({ ...seen, offset: command.offset });
    // Any string in the code may name a file that it loads.
    scan.commands.push(code.split(/['"`]/));
  }
  return scan;
}

function programTriggers(command: Unwrapped): [RuleId, string][] {
  const { program, words, wrappers } = command;
  const [, first = ''] = words;
  const triggers = [...wrappers, program].flatMap((name) =>
    PROGRAMS.filter(([, pattern]) => pattern.test(name)).map(([rule]): [RuleId, string] => [rule, name]),
  );
  if (FETCHES.test(`${program} ${first}`)) triggers.push(['network', `${program} ${first}`]);
  // `sh -c "$(curl …)"` and `bash <(curl …)` run what another command prints.
  if (isInterpreter(program) && (isOutput(inlineCode(command) ?? '') || first.startsWith('<(')))
    triggers.push(['dynamic-execution', `${program} of a command's output`]);
  return triggers;
}

function triggersAt(node: SyntaxNode): [RuleId, string][] {
  if (node.type === 'Pipeline') {
    const fed = node.commands
      .slice(1)
      .flatMap((command) => (command.type === 'Command' ? unwrap(wordsOf(command)) : []));
    const reader = fed.find(readsCodeFromStdin);
    return reader ? [['dynamic-execution', `a pipe into ${reader.program}`]] : [];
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

function readsCodeFromStdin({ program, words: [, first], wrappers }: Unwrapped): boolean {
  return (
    isInterpreter(program) && !wrappers.includes('xargs') && (first === undefined || /^-(?:s|e?u?x?)$/.test(first))
  );
}

function inlineCode(command: Unwrapped): string | undefined {
  const { program, words } = command;
  if (program !== 'node') return shellArguments(command).script;
  return words.find((_, index) => /^(?:-p?e|-p|--eval|--print)$/.test(words[index - 1] ?? ''));
}

function isInterpreter(program: string): boolean {
  return isShell(program) || /^(?:node|python3?|perl|ruby)$/.test(program);
}

function isOutput(code: string): boolean {
  return /^(?:\$\(|`)/.test(code);
}
