/** The languages that can be parsed, with their file extensions. */
export const EXTENSIONS = {
  javascript: ['js', 'jsx', 'cjs', 'mjs', 'ts', 'tsx', 'cts', 'mts', 'vue', 'svelte', 'astro'],
  python: ['py'],
  go: ['go'],
  rust: ['rs'],
};

export type Language = keyof typeof EXTENSIONS;

const LANGUAGES = new Map(
  Object.entries(EXTENSIONS).flatMap(([language, all]) => all.map((extension) => [extension, language as Language])),
);

export function languageOf(path: string): Language | undefined {
  return LANGUAGES.get(extensionOf(path));
}

export function extensionOf(path: string): string {
  const dot = path.lastIndexOf('.');
  return dot === -1 ? '' : path.slice(dot + 1);
}
