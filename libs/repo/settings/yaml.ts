import {
  Composer,
  LineCounter,
  Parser,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  visit,
  type CST,
  type Document,
} from 'yaml';
import { VerigraphError, messageOf } from '../../core/error.ts';
import type { KeyPath } from './jsonc.ts';
import type { Source } from './validate.ts';

const DEEPEST_NESTING = 100;
// The library's default of 100 refuses a pipeline whose jobs share one anchor. This still stops an expansion bomb.
const MOST_ALIASED_VALUES = 100_000;

interface YamlProblem {
  message: string;
  /** Both count from 1. */
  line: number;
  column: number;
}

/** Pass it to `validate` as the source of its own `value`. */
export interface ParsedYaml extends Source {
  value: unknown;
  lineOf(path: KeyPath): number;
}

export interface YamlSyntax {
  /** Absent when the text could not be composed at all. */
  document?: Document.Parsed;
  problems: YamlProblem[];
  placeOf(offset: number): Pick<YamlProblem, 'line' | 'column'>;
}

/** Parses one YAML document, and refuses anything that is only partly valid. Front matter gives its `firstLine`. */
export function parseYaml(text: string, file: string, firstLine = 1): ParsedYaml {
  const { document, problems, placeOf } = yamlSyntax(text);
  const refusal = (message: string, line?: number): VerigraphError =>
    new VerigraphError(`This is not valid YAML: ${message}.`, { file, line: line && line + firstLine - 1 });
  const [first] = problems;
  if (first) throw refusal(first.message, first.line);
  try {
    const value: unknown = document?.toJS({ maxAliasCount: MOST_ALIASED_VALUES }) ?? null;
    return { file, value, lineOf: (path) => placeOf(offsetOf(document, path)).line + firstLine - 1 };
  } catch (error) {
    throw refusal(messageOf(error));
  }
}

/** The syntax tree with every problem in it, in order. */
export function yamlSyntax(text: string): YamlSyntax {
  const lines = new LineCounter();
  const placeOf: YamlSyntax['placeOf'] = (offset) => {
    const { line, col } = lines.linePos(offset);
    return { line, column: col };
  };
  const problem = (offset: number, message: string): YamlProblem => ({ message, ...placeOf(offset) });

  const tokens = [...new Parser(lines.addNewLine).parse(text)];
  const tooDeep = tooDeepOffset(tokens);
  if (tooDeep !== undefined) {
    return { problems: [problem(tooDeep, `it is nested more than ${DEEPEST_NESTING} levels deep`)], placeOf };
  }
  // The library's own search for duplicate keys takes quadratic time.
  const composer = new Composer({ uniqueKeys: false, merge: true, logLevel: 'silent' });
  const [document, another] = composer.compose(tokens, true, text.length);
  const problems = [
    ...(document?.errors ?? []).map(({ pos, message }) => problem(pos[0], message.replace(/\.$/, ''))),
    ...(document ? badReferences(document, problem) : []),
    ...(another ? [problem(another.range[0], 'a second document starts here, and only one is read')] : []),
  ];
  return { document, problems: problems.sort((a, b) => a.line - b.line || a.column - b.column), placeOf };
}

function tooDeepOffset(tokens: CST.Token[]): number | undefined {
  let level = tokens.flatMap((token) => (token.type === 'document' ? (token.value ?? []) : []));
  for (let depth = 0; depth < DEEPEST_NESTING; depth += 1) {
    if (level.length === 0) return undefined;
    level = level.flatMap((token) =>
      'items' in token ? token.items.flatMap(({ key, value }) => [key ?? [], value ?? []].flat()) : [],
    );
  }
  return level.find((token) => 'items' in token)?.offset;
}

/** Repeated keys, and aliases that name no anchor or would make a cycle. */
function badReferences(document: Document, problem: (offset: number, message: string) => YamlProblem): YamlProblem[] {
  const problems: YamlProblem[] = [];
  const anchors = new Map<string, unknown>();
  visit(document, {
    Node(_, node, ancestors) {
      if (node.anchor) anchors.set(node.anchor, node);
      if (isAlias(node) && !anchors.has(node.source)) {
        problems.push(problem(node.range?.[0] ?? 0, `the alias *${node.source} names no anchor`));
      } else if (isAlias(node) && ancestors.some((ancestor) => ancestor === anchors.get(node.source))) {
        problems.push(problem(node.range?.[0] ?? 0, `the alias *${node.source} lies inside its own anchor`));
      }
      const seen = new Set<string>();
      for (const { key } of isMap(node) ? node.items : []) {
        if (!isScalar(key) || typeof key.value === 'symbol') continue;
        const name = String(key.value);
        if (seen.has(name)) problems.push(problem(key.range?.[0] ?? 0, `the key "${name}" is repeated`));
        seen.add(name);
      }
    },
  });
  return problems;
}

/** Where the key or item at `path` starts, or its nearest parent that exists. */
function offsetOf(document: Document | undefined, path: KeyPath): number {
  let node: unknown = document?.contents;
  let offset = 0;
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined;
    node = isSeq(node) && typeof step === 'number' ? node.items[step] : pair?.value;
    const start = pair?.key ?? node;
    if (!isNode(start)) break;
    offset = start.range?.[0] ?? offset;
  }
  return offset;
}
