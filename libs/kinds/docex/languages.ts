import type { CustomLanguages } from './settings.ts';

export interface Language {
  family: 'shell' | 'python' | 'node' | 'custom';
  /** The block's file is added last. */
  command: readonly string[];
  /** For the Node family this is also the dialect: js, jsx, ts or tsx. */
  extension: string;
}

/** Other names for a language, by its usual name. */
const ALIASES: Record<string, string[]> = {
  bash: ['shell', 'shellscript'],
  console: ['shell-session', 'shellsession', 'sh-session', 'bash-session', 'terminal'],
  sh: ['dash'],
  python: ['python3', 'py', 'py3', 'testcode'],
  pycon: ['doctest', 'python-repl', 'python-console'],
  js: ['javascript', 'node', 'nodejs', 'mjs', 'cjs'],
  ts: ['typescript', 'mts', 'cts'],
  yaml: ['yml'],
};
const USUAL_NAMES = new Map(Object.entries(ALIASES).flatMap(([name, others]) => others.map((other) => [other, name])));

const BASH: Language = { family: 'shell', command: ['bash', '-e', '-o', 'pipefail'], extension: 'sh' };
const PYTHON: Language = { family: 'python', command: ['python3'], extension: 'py' };
const SH: Language = { family: 'shell', command: ['sh', '-e'], extension: 'sh' };

const BUILT_IN = new Map<string, Language>([
  ['bash', BASH],
  ['console', BASH],
  ['sh', SH],
  ['python', PYTHON],
  ['pycon', PYTHON],
  ...['js', 'jsx', 'ts', 'tsx'].map((name) => [name, { family: 'node', command: ['node'], extension: name }] as const),
]);

/** `typescript` and `ts` are both `ts`. */
export function usualName(name: string): string {
  return USUAL_NAMES.get(name.toLowerCase()) ?? name.toLowerCase();
}

/** How a language runs. Takes its name in lower case. */
export function languageNamed(name: string, custom: CustomLanguages): Language | undefined {
  const own = Object.entries(custom).find(([key]) => key.toLowerCase() === name)?.[1];
  if (!own) return BUILT_IN.get(usualName(name));
  return { family: 'custom', command: own.command, extension: (own.extension ?? name).replace(/^\./, '') };
}

/** Node runs these only after they are compiled. */
export function isCompiled({ family, extension }: Language): boolean {
  return family === 'node' && extension !== 'js';
}
