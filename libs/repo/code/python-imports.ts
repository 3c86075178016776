import { fieldOf, findKinds, type TreeNode } from './tree-sitter.ts';

export interface PythonImports {
  /** The full dotted name of everything that the file imports. */
  modules: string[];
  /** After `from time import sleep as nap`, `nap` resolves to `time.sleep`. */
  resolve(name: string): string;
}

export function pythonImports(root: TreeNode): PythonImports {
  const imports = new Map<string, string>();
  for (const statement of findKinds(root, ['import_statement', 'import_from_statement'])) {
    const module = fieldOf(statement, 'module_name')?.text();
    for (const item of statement.namedChildren().slice(module ? 1 : 0)) {
      const [name = '', alias = name] = item.text().split(/\s+as\s+/);
      imports.set(alias, module ? `${module}.${name}` : name);
    }
  }
  return {
    modules: [...imports.values()],
    resolve: (name) => name.replace(/^\w+/, (root) => imports.get(root) ?? root),
  };
}
