const IMPORT = /\b(?:from|import|require)\s*\(?\s*\\?["']([\w@#~$][^"'\\\s]*)\\?["']/g;

/**
 * The packages and aliases that code imports, as written. This is a text search, so that it also finds them in a
 * shell's `node -e` and here-documents, and needs no parser during discovery.
 */
export function importsIn(code: string): string[] {
  return [...code.matchAll(IMPORT)].flatMap(([, name = '']) => (name.startsWith('node:') ? [] : name));
}

/** `@shop/cart/sum` belongs to the package `@shop/cart`. */
export function packageNameOf(specifier: string): string {
  return /^(?:@[^/]+\/)?[^/]+/.exec(specifier)?.[0] ?? specifier;
}

/** The paths that tsconfig's `paths` gives for an import. An exact name wins, and then the longest prefix. */
export function aliasTargets(paths: Readonly<Record<string, string[]>>, specifier: string): string[] {
  if (Object.hasOwn(paths, specifier)) return paths[specifier] ?? [];
  const matches = Object.entries(paths).flatMap(([pattern, targets]) => {
    const [prefix = '', suffix] = pattern.split('*');
    if (suffix === undefined || !specifier.startsWith(prefix) || !specifier.endsWith(suffix)) return [];
    const middle = specifier.slice(prefix.length, specifier.length - suffix.length);
    return { prefix, targets: targets.map((target) => target.replace('*', () => middle)) };
  });
  return matches.sort((a, b) => b.prefix.length - a.prefix.length)[0]?.targets ?? [];
}

/** The files that an import of this path may mean in TypeScript, which leaves out extensions or writes `.js`. */
export function filesMeantBy(path: string): string[] {
  const endings = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs', '.json'];
  const compiledFrom = [path.replace(/\.([cm]?)js$/, '.$1ts'), path.replace(/\.jsx?$/, '.tsx')];
  const inFolder = endings.map((ending) => `${path.replace(/\/$/, '')}/index${ending}`);
  return [path, ...compiledFrom, ...endings.map((ending) => path + ending), ...inFolder];
}
