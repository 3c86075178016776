import { pythonImports } from '../code/python-imports.ts';
import { isUnderCondition, outermostFunction } from '../code/tree-control-flow.ts';
import { fieldOf, findKinds, kindOf, lineOf, type TreeNode } from '../code/tree-sitter.ts';
import { nameOf, skipInBody, spanOf, type TreeMark, type TreeTest } from './tree-tests.ts';

const SKIP_MARK = /^(?:pytest\.mark\.skip(if)?|unittest\.skip(If|Unless)?)$/;
const SKIP_CALL = /^(?:pytest\.skip|self\.skipTest|(?:unittest\.(?:case\.)?)?SkipTest)$/;

/** The functions and methods whose names start with `test`, and the classes that hold them. */
export function pythonTests(root: TreeNode): TreeTest[] {
  const { resolve } = pythonImports(root);
  const isTest = (node: TreeNode): boolean => nameOf(node).startsWith('test') && !outermostFunction(node);
  return findKinds(root, ['function_definition', 'class_definition']).flatMap((node): TreeTest[] => {
    const isClass = kindOf(node) === 'class_definition';
    if (isClass ? !findKinds(node, ['function_definition']).some(isTest) : !isTest(node)) return [];
    const parent = node.parent();
    const whole = parent && kindOf(parent) === 'decorated_definition' ? parent : node;
    const decorators = whole.children().filter((child) => kindOf(child) === 'decorator');
    const modifiers = decorators.map((decorator) => resolve(/[\w.]+/.exec(decorator.text())?.[0] ?? ''));
    if (modifiers.some((name) => /(?:^|\.)fixture$/.test(name))) return [];
    const classes = node.ancestors().filter((ancestor) => kindOf(ancestor) === 'class_definition');
    const suites = classes.map(nameOf).reverse();
    return [
      { kind: isClass ? 'suite' : 'test', name: nameOf(node), suites, modifiers, ...spanOf('python', node, whole) },
    ];
  });
}

/** Marks on a test, a parameter or the module, and calls that skip. */
export function pythonMarks(root: TreeNode): TreeMark[] {
  const { resolve } = pythonImports(root);
  const names = findKinds(root, ['attribute', 'identifier'], '^[\\w.]*(?:skip(?:if|If|Unless|Test)?|SkipTest|flaky)$');
  return names.flatMap((node): TreeMark[] => {
    const parent = node.parent();
    if (!parent || /^(?:attribute|dotted_name|aliased_import)$/.test(kindOf(parent))) return [];
    const name = resolve(node.text());
    const use = kindOf(parent) === 'call' ? parent : node;
    if (SKIP_CALL.test(name)) return use === parent ? [skipInBody(use, name)] : [];

    const decorator = kindOf(use.parent()) === 'decorator' ? use.parent() : undefined;
    const definition = fieldOf(decorator?.parent(), 'definition');
    const place = { line: lineOf(node), text: definition ? `@${name} on ${nameOf(definition)}` : name };
    if (decorator && /(?:^|\.)flaky$/.test(name)) return [{ node, mark: { kind: 'test-retry', ...place } }];
    const match = SKIP_MARK.exec(name);
    if (!match) return [];
    const hasCondition =
      Boolean(match[1] ?? match[2]) && !/^\(\s*True\s*[,)]/.test(fieldOf(use, 'arguments')?.text() ?? '');
    const testLine = decorator ? lineOf(decorator.parent() ?? decorator) : undefined;
    const skip = { conditional: hasCondition || isUnderCondition(node), reason: use.text(), testLine };
    const narrow = decorator?.text().startsWith('@pytest.mark.skip');
    return [{ node, mark: { kind: 'test-skip', ...place, narrow, skip } }];
  });
}
