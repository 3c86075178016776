// The names of declarations in Python, Go and Rust.

import { outermostFunction } from './tree-control-flow.ts';
import { fieldOf, findKinds, kindOf, type Grammar, type TreeNode } from './tree-sitter.ts';

const words = (text: string): string[] => text.split(/\s+/);

const DECLARING_KINDS: Record<Grammar, string[]> = {
  python: words('function_definition class_definition import_statement import_from_statement assignment'),
  go: words('function_declaration method_declaration type_spec var_spec const_spec import_spec'),
  rust: words(`function_item function_signature_item impl_item trait_item mod_item struct_item enum_item union_item
    type_item const_item static_item macro_definition`),
};
/** Inside a function, these declare a local variable. */
const VARIABLE = /^(?:assignment|var_spec|const_spec)$/;

/** The names of the declarations that hold a node, or are that node, outermost first. */
export function declarationNames(node: TreeNode, grammar: Grammar): string[] {
  return [node, ...node.ancestors()].reverse().flatMap((one) => nameDeclaredBy(one, grammar) ?? []);
}

/** The full name of every declaration in a file. */
export function declarationsInTree(root: TreeNode, grammar: Grammar): string[] {
  return findKinds(root, DECLARING_KINDS[grammar]).map((node) => declarationNames(node, grammar).join('.'));
}

function nameDeclaredBy(node: TreeNode, grammar: Grammar): string | undefined {
  const kind = kindOf(node);
  if (!DECLARING_KINDS[grammar].includes(kind) || (VARIABLE.test(kind) && outermostFunction(node))) return undefined;
  const text = (field: string): string | undefined => fieldOf(node, field)?.text();
  const typeName = (field: string): string | undefined => /\w+(?=\s*(?:[<[]|\)?$))/.exec(text(field) ?? '')?.[0];
  if (kind.startsWith('import')) return `import ${text('module_name') ?? text('path') ?? text('name')}`;
  if (kind === 'assignment') return /^[\w.]+/.exec(text('left') ?? '')?.[0];
  if (kind === 'impl_item') return [typeName('type'), typeName('trait')].filter(Boolean).join(' as ') || undefined;
  return kind === 'method_declaration' ? `${typeName('receiver')}.${text('name')}` : text('name');
}
