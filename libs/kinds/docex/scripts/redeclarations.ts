import { groupBy } from '../../../core/collections.ts';
import type { Node, Program } from '../../../repo/code/javascript.ts';
import type { Edit } from './edits.ts';
import { boundNames } from './javascript-names.ts';

/** Pages often show several calls in one fence, each as `const result = …`. Only `var` may be declared again. */
export function repeatedVariableEdits({ body }: Program): Edit[] {
  const statements = body
    .filter((node) => node.type === 'VariableDeclaration')
    .filter(({ kind, declare }) => !declare && !kind.endsWith('using'));
  const uses = groupBy(statements.flatMap(namesDeclaredBy), (name) => name);
  return statements
    .filter((statement) => namesDeclaredBy(statement).some((name) => (uses.get(name)?.length ?? 0) > 1))
    .map(({ start, kind }) => ({ start, end: start + kind.length, text: 'var'.padEnd(kind.length) }));
}

/**
 * Pages show two ways to get one name, with "// or" between them. The first import gets another name, so it must still
 * work. One that is used before the second is left to fail, since its uses would otherwise get the wrong value.
 */
export function repeatedImportEdits({ body }: Program, code: string): Edit[] {
  return body.flatMap((statement, index) => {
    if (statement.type !== 'ImportDeclaration') return [];
    const later = body.slice(index + 1);
    return statement.specifiers.flatMap((specifier) => {
      const { name, start, end } = specifier.local;
      const next = later.find((node) =>
        code
          .slice(node.start, node.end)
          .match(/[\w$]+/g)
          ?.includes(name),
      );
      if (!next || !namesDeclaredBy(next).includes(name)) return [];
      const isShorthand = specifier.type === 'ImportSpecifier' && specifier.imported.start === start;
      return { start, end, text: `${isShorthand ? `${name} as ` : ''}__docex${start}` };
    });
  });
}

function namesDeclaredBy(node: Node): string[] {
  if (node.type === 'ImportDeclaration') return node.specifiers.map(({ local }) => local.name);
  return node.type === 'VariableDeclaration' ? node.declarations.flatMap(({ id }) => boundNames(id)) : [];
}
