import type { Token } from 'markdown-it';
import { blockParser, type Page } from './block-rules.ts';
import { frontMatterOf } from './front-matter.ts';

export interface Fence {
  /** Of the opening marker, from 1. */
  line: number;
  /** Of the closing marker, or where that would be. */
  endLine: number;
  closed: boolean;
  marker: string;
  info: string;
  /** Without the indentation and quote marks of the lists and quotes around it. */
  code: string;
  /** The text of the comments directly above it. */
  comments: string[];
}

export interface Fences {
  fences: Fence[];
  /** Lines that look like the start of a fence but are not one, outside fences, comments and front matter. */
  strayLines: number[];
}

const FENCE_LIKE = /^[ \t>]*(?:(?:[-+*:]|\d{1,9}[.)])[ \t]+)?(`{3,}(?=[^`]*$)|~{3,}(?=[^~]*$))(.?)/s;

const parser = blockParser();

/** Takes text with `\n` line ends and no byte-order mark. `file` names it in errors, and `.mdx` is read as MDX. */
export function readFences(text: string, file: string): Fences {
  if (!text.includes('```') && !text.includes('~~~')) return { fences: [], strayLines: [] };
  const bodyStart = frontMatterOf(text)?.end ?? 0;
  const body = text.slice(0, bodyStart).replace(/[^\n]+/g, '') + text.slice(bodyStart);
  const page: Page = { file, isMdx: /\.mdx$/i.test(file), openElements: 0 };
  const tokens: Token[] = [];
  parser.block.parse(body, parser, page, tokens);

  const lines = body.split('\n');
  const fences: Fence[] = [];
  let comments: string[] = [];
  for (const { type, map, markup, info, content, meta } of tokens) {
    const [start, end] = map ?? [0, 0];
    if (type === 'fence') {
      const closed = meta?.closed === true;
      fences.push({ line: start + 1, endLine: end + 1, closed, marker: markup, info, code: content, comments });
      lines.fill('', start, closed ? end + 1 : end);
    }
    if (type === 'comment') {
      comments.push(content.replace(/^(?:<!--|\{\s?\/\*)|(?:-->|\*\/\s?\})$/g, '').trim());
      lines.fill('', start, end);
    } else comments = [];
  }
  return { fences, strayLines: strayOpenings(lines) };
}

function strayOpenings(lines: readonly string[]): number[] {
  const openings: number[] = [];
  let open: string | undefined;
  lines.forEach((line, index) => {
    const [, marker, rest] = FENCE_LIKE.exec(line) ?? [];
    if (!marker) return;
    const closes = open !== undefined && marker.startsWith(open) && !rest;
    if (!closes) openings.push(index + 1);
    open = closes ? undefined : marker;
  });
  return openings;
}
