// jsonc-parser's own `modify` lays out the neighbouring entries afresh, which fails a repository's format check.
import { findNodeAtLocation, parseTree, stripComments, type Node } from 'jsonc-parser';

/** Prettier's default. A list or an object that is longer gets one line for each entry. */
const LINE_WIDTH = 80;

/** Adds an entry, given as JSON text, at the end of the list or the object at `path`. Other lines stay as they are. */
export function appendToJson(text: string, path: string[], entry: string): string {
  const root = parseTree(text, [], { allowTrailingComma: true });
  const container = root && findNodeAtLocation(root, path);
  if (!container) throw new Error(`There is nothing at ${path.join('.')}.`);
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const outer = /^[ \t]*/.exec(lineAt(text, container.offset))?.[0] ?? '';
  const newLine = lineEnd + outer + step;
  const last = container.children?.at(-1);
  const [start, close] = [container.offset + 1, endOf(container) - 1];
  const afterLast = last ? endOf(last) : start;
  // This may hold comments and a trailing comma.
  const tail = text.slice(afterLast, close).trimEnd();
  const comma = last && !stripComments(tail).includes(',') ? ',' : '';

  if (text.slice(start, close).includes('\n') || tail !== '') {
    const added = `${comma}${tail}${newLine}${entry}${lineEnd}${outer}`;
    return text.slice(0, afterLast) + added + text.slice(close);
  }
  const inline = text.slice(0, afterLast) + (last ? ', ' : '') + entry + text.slice(afterLast);
  const mayStayInline = last !== undefined || container.type === 'array';
  if (mayStayInline && lineAt(inline, afterLast).length <= LINE_WIDTH) return inline;
  const entries = [...(container.children ?? []).map((child) => text.slice(child.offset, endOf(child))), entry];
  return text.slice(0, start) + entries.map((it) => newLine + it).join(',') + lineEnd + outer + text.slice(close);
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function lineAt(text: string, offset: number): string {
  return /^.*/.exec(text.slice(text.lastIndexOf('\n', offset - 1) + 1))?.[0] ?? '';
}
