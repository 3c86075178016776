import type { ToolCall } from './tools.ts';

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\x60(?:[^\x60\\]|\\[^])*\x60`;
/** A call to a tool, a property with a literal value, or any other string. Matching strings keeps us out of their text. */
const PIECE = new RegExp(
  String.raw`\btools\.(\w+)\(|["']?\b(\w+)["']?\s*:\s*(${STRING}|\d+)(?=\s*[,}])|(${STRING})`,
  'g',
);
const SHELL_TOOL = /^(?:exec|shell)_command$/;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

/**
 * The calls in the JavaScript that Codex's `exec` tool runs, with those of their arguments that are literals. The hook
 * cannot afford to load a JavaScript parser, and an argument that is computed could not be read with one either.
 */
export function callsInScript(script: string): ToolCall[] {
  const calls: { name: string; input: Record<string, string> }[] = [];
  const patches: string[] = [];
  for (const [, name, key, literal, string] of script.matchAll(PIECE)) {
    const call = calls.at(-1);
    if (name) calls.push({ name, input: {} });
    else if (call && key && literal && !isComputed(literal)) call.input[key] ??= valueOf(literal);
    else if (string?.includes('*** Begin Patch')) patches.push(valueOf(string));
  }
  // What a computed command runs can only be guessed from the rest of the script.
  for (const { name, input } of calls) if (SHELL_TOOL.test(name) && !input.cmd && !input.command) input.script = script;
  // A patch is usually put in a variable first, so it is paired with its call by their order.
  return calls.map((call) => (call.name === 'apply_patch' ? { ...call, input: patches.shift() } : call));
}

function isComputed(literal: string): boolean {
  return literal.startsWith('`') && /(?<!\\)\$\{/.test(literal);
}

function valueOf(literal: string): string {
  if (/^\d/.test(literal)) return literal;
  return literal.slice(1, -1).replace(/\\([^])/g, (_, character: string) => ESCAPES[character] ?? character);
}
