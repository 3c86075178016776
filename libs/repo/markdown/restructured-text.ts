import type { Comment, Fence } from './blocks.ts';

/** A directive, as in `.. code-block:: python`, or a comment, which has no `::`. Targets and footnotes are neither. */
const EXPLICIT_MARKUP = /^([ \t]*)\.\.(?:[ \t]+([\w:-]+?) ?::(?=\s|$)|(?=[ \t]+[^\s_[|]|\s*$))[ \t]*(.*)/;
const CODE_DIRECTIVE = /^(?:code|code-block|sourcecode|doctest)$/;

/** Reads the code directives of a reStructuredText page as the fences that MyST would write for them. */
export function readDirectives(text: string): { fences: Fence[]; comments: Comment[] } {
  const lines = text.split('\n');
  const fences: Fence[] = [];
  const comments: Comment[] = [];
  for (let index = 0; index < lines.length; index += 1) {
    const [opening, indent = '', name, argument = ''] = EXPLICIT_MARKUP.exec(lines[index] ?? '') ?? [];
    // Any other directive, such as a note, may hold code directives of its own.
    if (!opening || (name && !CODE_DIRECTIVE.test(name))) continue;
    const body = bodyAt(lines, index + 1, indent.length);
    const margin = marginOf(body);
    const code = body.map((line) => `${line.slice(margin.length)}\n`).join('');
    const [line, lastLine] = [index + 1, index + 1 + body.length];
    const place = { line, listDepth: 0, quoted: false };
    if (name) {
      const above = comments.at(-1);
      const isAttached = above && lines.slice(above.endLine, index).every((between) => between.trim() === '');
      fences.push({
        kind: 'fence',
        ...place,
        endLine: lastLine + 1,
        closed: true,
        marker: '..',
        margin,
        info: `{${name}} ${name === 'doctest' ? '' : argument}`.trim(),
        code,
        comments: isAttached ? [above.text] : [],
      });
    } else {
      const commentText = `${argument}\n${code}`.trim();
      comments.push({ kind: 'comment', ...place, endLine: lastLine, closed: true, text: commentText, after: '' });
    }
    index += body.length;
  }
  return { fences, comments };
}

/** The indentation that all the lines share. */
function marginOf(lines: readonly string[]): string {
  const indents = lines.flatMap((line) => /^[ \t]*(?=\S)/.exec(line)?.[0] ?? []);
  return indents.reduce((least, indent) => (indent.length < least.length ? indent : least), indents[0] ?? '');
}

/** The lines from `start` that are indented further than their directive, without the empty ones at the end. */
function bodyAt(lines: readonly string[], start: number, indent: number): string[] {
  let end = start;
  for (let index = start; index < lines.length; index += 1) {
    const depth = (lines[index] ?? '').search(/\S/);
    if (depth > indent) end = index + 1;
    else if (depth !== -1) break;
  }
  return lines.slice(start, end);
}
