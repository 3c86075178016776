import { parse } from 'unbash';
import { isContainer } from '../../../core/mapping.ts';

// Placeholders of GitHub, just, Task and tox, which are not shell.
const PLACEHOLDER = /\$?\{\{[^{}\n]{0,200}\}\}/g;
const ONLY_PRINTS = /^(?:echo|printf|:)$/;
const CHILDREN = ['commands', 'command', 'clause', 'then', 'elif', 'else', 'body', 'items'];

/** The simple commands of a script, each as its words joined with spaces. Comments and messages are left out. */
export function simpleCommands(script: string): string[] {
  const source = script.replace(PLACEHOLDER, 'PLACEHOLDER');
  const commands: string[] = [];
  const enter = (node: unknown): void => {
    if (Array.isArray(node)) return node.forEach(enter);
    if (!isContainer(node)) return;
    if (node.type === 'TestCommand') commands.push(source.slice(Number(node.pos), Number(node.end)));
    else if (node.type !== 'Command') CHILDREN.forEach((key) => enter(node[key]));
    else {
      const words = [node.prefix, node.name, node.suffix].flat().flatMap(wordOf);
      // `echo "TZ=UTC" >> "$GITHUB_ENV"` sets a variable.
      const setsVariable = source.slice(Number(node.pos), Number(node.end)).includes('GITHUB_ENV');
      if (setsVariable || !ONLY_PRINTS.test(words[0] ?? '')) commands.push(words.join(' '));
    }
  };
  enter(parse(source));
  return commands;
}

function wordOf(part: unknown): string[] {
  if (!isContainer(part)) return [];
  if (part.type === 'Word') return [String(part.value)];
  return part.type === 'Assignment' ? [String(part.text).replace(/["']/g, '')] : [];
}
