import type { CustomLanguages } from './settings.ts';

export interface Language {
  family: 'shell' | 'python' | 'js' | 'ts' | 'custom';
  /** The block's file is added last. */
  command: readonly string[];
  extension: string;
}

const BASH: Language = { family: 'shell', command: ['bash', '-e', '-o', 'pipefail'], extension: 'sh' };
const TRANSCRIPTS = ['console', 'shell-session', 'shellsession', 'sh-session', 'bash-session', 'terminal'];

const BUILT_IN: [names: string[], language: Language][] = [
  [['bash', 'shell', 'shellscript', ...TRANSCRIPTS], BASH],
  [['sh', 'dash'], { family: 'shell', command: ['sh', '-e'], extension: 'sh' }],
  [['python', 'python3', 'py', 'py3'], { family: 'python', command: ['python3'], extension: 'py' }],
  [['js', 'javascript', 'node', 'nodejs', 'mjs', 'cjs'], { family: 'js', command: ['node'], extension: 'js' }],
  [['ts', 'typescript', 'mts', 'cts'], { family: 'ts', command: ['node'], extension: 'js' }],
];

/** By lower-case name. */
export function languageTable(custom: CustomLanguages): Map<string, Language> {
  const table = new Map(BUILT_IN.flatMap(([names, language]) => names.map((name) => [name, language] as const)));
  for (const [name, { command, extension = name }] of Object.entries(custom)) {
    table.set(name.toLowerCase(), { family: 'custom', command, extension: extension.replace(/^\./, '') });
  }
  return table;
}

export function isTranscriptLanguage(name: string): boolean {
  return TRANSCRIPTS.includes(name);
}
