import { findNodeAtLocation, parse, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { VerigraphError } from '../../core/error.ts';
import { lineAt } from '../files/read.ts';

export type KeyPath = readonly PropertyKey[];

/** Parses JSON with comments and trailing commas, and refuses anything that is only partly valid. */
export function parseJsonc(text: string, file: string): unknown {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true });
  } catch {
    throw new VerigraphError('The JSON is nested too deeply.', { file });
  }
  const [first] = errors;
  if (!first) return value;
  const cause = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  throw new VerigraphError(`This is not valid JSON: ${cause}.`, { file, line: lineAt(text, first.offset) });
}

let lastParsed: { text: string; tree: Node | undefined } | undefined;

/** The line of the value at `path`, or of its nearest parent that exists. */
export function lineOfJsonPath(text: string, path: KeyPath): number {
  // One file is often asked about many times in a row.
  if (lastParsed?.text !== text) lastParsed = { text, tree: parseTree(text) };
  const { tree } = lastParsed;
  const segments = path.map((key) => (typeof key === 'number' ? key : String(key)));
  for (let length = segments.length; tree && length > 0; length -= 1) {
    const node = findNodeAtLocation(tree, segments.slice(0, length));
    if (node) return lineAt(text, node.offset);
  }
  return 1;
}
