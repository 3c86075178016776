import { isMap, visit, type Document } from 'yaml';
import { VerigraphError } from '../../../core/error.ts';
import { yamlSyntax } from '../../../repo/settings/yaml.ts';
import { readCardText, requireCardFiles } from './card-files.ts';

interface YamlHit {
  /** Both count from 1. */
  line: number;
  col: number;
  /** The character after the backslash, where the hit is an escape. */
  esc?: string;
  /** The line, cut at 1,000 characters. */
  text: string;
  message: string;
  strict?: true;
}

export interface YamlLint {
  dir: string;
  scanned: number;
  hits: number;
  /** Only files with hits. */
  files: { file: string; hits: YamlHit[] }[];
  /** How many of the hits are legal but invisible escapes. Only in strict mode. */
  strict?: number;
}

const INVISIBLE_ESCAPES = 'abefnrtv0_NLP \t';
const LONGEST_TEXT = 1000;
const MOST_HITS_IN_A_FILE = 1000;

export function lintYaml(dir: string, isStrict: boolean): YamlLint {
  const scanned = requireCardFiles(dir).map((file) => ({ file, hits: hitsInFile(dir, file, isStrict) }));
  const hits = scanned.flatMap((entry) => entry.hits);
  return {
    dir,
    scanned: scanned.length,
    hits: hits.length,
    files: scanned.filter((entry) => entry.hits.length > 0),
    ...(isStrict && { strict: hits.filter((hit) => hit.strict).length }),
  };
}

function hitsInFile(dir: string, file: string, isStrict: boolean): YamlHit[] {
  try {
    return yamlHits(readCardText(dir, file), isStrict);
  } catch (error) {
    if (!(error instanceof VerigraphError)) throw error;
    const { line = 1, advice = '' } = error.place;
    return [{ line, col: 1, text: '', message: `${error.message} ${advice}`.trim() }];
  }
}

function yamlHits(text: string, isStrict: boolean): YamlHit[] {
  const { document, problems, placeOf } = yamlSyntax(text);
  const lines = text.split('\n');
  const hit = ({ line, column }: { line: number; column: number }, message: string): YamlHit => {
    const whole = lines[line - 1] ?? '';
    const [esc] = whole[column - 1] === '\\' ? whole.slice(column, column + 2) : '';
    return { line, col: column, ...(esc !== undefined && { esc }), text: whole.slice(0, LONGEST_TEXT), message };
  };

  const hits = problems.map((problem) => hit(problem, `This is not valid YAML: ${problem.message}.`));
  if (hits.length === 0 && !isMap(document?.contents)) {
    hits.push(hit({ line: 1, column: 1 }, 'This is not a card: it has no keys at the top level.'));
  }
  for (const offset of isStrict && document ? invisibleEscapes(document, text) : []) {
    const message = `The escape \\${text[offset + 1]} is legal, but becomes an invisible character.`;
    hits.push({ ...hit(placeOf(offset), message), strict: true });
  }
  return hits.sort((a, b) => a.line - b.line || a.col - b.col).slice(0, MOST_HITS_IN_A_FILE);
}

function invisibleEscapes(document: Document, text: string): number[] {
  const offsets: number[] = [];
  visit(document, {
    Scalar(_, { type, range }) {
      if (type !== 'QUOTE_DOUBLE' || !range) return;
      for (const { 1: letter = '', index } of text.slice(range[0], range[1]).matchAll(/\\(.)/gs)) {
        if (INVISIBLE_ESCAPES.includes(letter)) offsets.push(range[0] + index);
      }
    },
  });
  return offsets;
}
