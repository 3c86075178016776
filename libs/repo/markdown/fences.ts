import { readBlocks, type Comment, type Fence } from './blocks.ts';
import { frontMatterOf } from './front-matter.ts';
import { readDirectives } from './restructured-text.ts';

export type { Fence };

export interface Fences {
  fences: Fence[];
  comments: Comment[];
  /** Lines that look like the start of a fence but are not one, outside fences, comments and front matter. */
  strayLines: number[];
}

const FENCE_LIKE = /^[ \t>]*(?:(?:[-+*:]|\d{1,9}[.)])[ \t]+)?(`{3,}(?=[^`]*$)|~{3,}(?=[^~]*$))(.?)/s;

/** Takes text with `\n` line ends and no byte-order mark. `file` names it in errors, and `.mdx` or `.rst` sets the format. */
export function readFences(text: string, file: string): Fences {
  if (/\.rst$/i.test(file)) return { ...readDirectives(text), strayLines: [] };
  if (!text.includes('```') && !text.includes('~~~')) return { fences: [], comments: [], strayLines: [] };
  const blocks = readBlocks(text, file);
  const lines = text.split('\n').fill('', 0, frontMatterOf(text)?.lineCount ?? 0);
  for (const block of blocks) {
    if (block.kind === 'fence') lines.fill('', block.line - 1, block.closed ? block.endLine : block.endLine - 1);
    else if (block.kind === 'comment' && block.closed) lines.fill('', block.line - 1, block.endLine);
  }
  return {
    fences: blocks.filter((block) => block.kind === 'fence'),
    comments: blocks.filter((block) => block.kind === 'comment'),
    strayLines: strayOpenings(lines),
  };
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
