import { placeOf } from '../language/literals.ts';
import type { Sentence } from '../language/sentences.ts';
import { is, seek, type Token } from '../language/tokens.ts';
import { isOneOf } from '../one-of.ts';
import type { CitationClaim } from './claim.ts';
import { isPath } from './path-roles.ts';

/**
 * Claims that a file has a certain line. A sentence about a removal or another time cites nothing that must exist now.
 */
export function citationClaims({ tokens }: Sentence): CitationClaim[] {
  const isAboutThePast = tokens.some((token) =>
    is(token, 'delete', 'drop', 'rename', 'elsewhere', 'venue', 'notAfter', 'unreal', 'frame'),
  );
  return tokens.flatMap((token, at) => {
    if (!isPath(token) || token.muted || isAboutThePast) return [];
    const { path, line = lineBeside(tokens, at) } = placeOf(token.text);
    return line === undefined ? [] : [{ type: 'citation', path, line }];
  });
}

/** The line number in "line 40 of a.ts", "a.ts, line 40" or "a.ts 的第 40 行". "a.ts (40 lines)" has none. */
function lineBeside(tokens: readonly Token[], path: number): number | undefined {
  const [label, number, of] = tokens.slice(Math.max(path - 3, 0), path);
  if (is(label, 'line') && is(number, 'number') && isOneOf(of?.text, 'of|in')) return Number(number?.text);
  const [first, second] = tokens.slice(
    seek(tokens, path + 1, 1, (token) => is(token, 'comma', 'open', 'insideAfter') || isOneOf(token.text, 'at|on')),
  );
  if (is(first, 'line') && is(second, 'number')) return Number(second?.text);
  return is(first, 'number') && is(second, 'line') && /目|줄|행/.test(second?.text ?? '')
    ? Number(first?.text)
    : undefined;
}
