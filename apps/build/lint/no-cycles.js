import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import typescript from 'typescript';
import { onImports } from './imports.js';

const importsByFile = new Map();

/** The published rules for cycles pass over imports of types, which tangle files just as much for a reader. */
export const noCycles = {
  meta: { type: 'problem', docs: { description: 'No file imports itself through others, not even for a type.' } },
  create(context) {
    return onImports(context, (node, _name, path) => {
      const route = path && routeBetween(path, context.filename, new Set());
      if (route)
        context.report({
          node,
          message: `This import closes a cycle: ${route.map((it) => basename(it)).join(' > ')}.`,
        });
    });
  },
};

function routeBetween(from, to, seen) {
  if (from === to) return [to];
  if (seen.has(from)) return undefined;
  seen.add(from);
  for (const next of importsOf(from)) {
    const rest = routeBetween(next, to, seen);
    if (rest) return [from, ...rest];
  }
  return undefined;
}

function importsOf(file) {
  if (!importsByFile.has(file)) {
    const { importedFiles } = typescript.preProcessFile(existsSync(file) ? readFileSync(file, 'utf8') : '');
    const relative = importedFiles.map(({ fileName }) => fileName).filter((name) => name.startsWith('.'));
    importsByFile.set(
      file,
      relative.map((name) => resolve(dirname(file), name)),
    );
  }
  return importsByFile.get(file);
}
