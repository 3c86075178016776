import { dirname, resolve } from 'node:path';

/** ESLint listeners that call `visit(node, name, path)` for every import. Only a relative import has a path. */
export function onImports(context, visit) {
  const listener = ({ source: node }) => {
    if (typeof node?.value !== 'string') return;
    visit(node, node.value, node.value.startsWith('.') ? resolve(dirname(context.filename), node.value) : undefined);
  };
  const kinds = [
    'ImportDeclaration',
    'ImportExpression',
    'ExportNamedDeclaration',
    'ExportAllDeclaration',
    'TSImportType',
  ];
  return Object.fromEntries(kinds.map((kind) => [kind, listener]));
}
