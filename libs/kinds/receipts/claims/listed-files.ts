import { is, seek, type Token } from '../language/tokens.ts';
import { isOneOf } from '../one-of.ts';
import type { FileClaim } from './claim.ts';
import { FILE_VERBS, isOwnAction, isPadding } from './actions.ts';
import { claimAboutObject, isPath, pathOf } from './path-roles.ts';

const LONGEST_TITLE = 5;

/** The path that a bare verb labels, as in "`a.ts`: deleted", "a.ts (new)" or a table's row. */
export function labelledPath(tokens: readonly Token[], verb: number): Token | undefined {
  const isSeparator = (token: Token): boolean => is(token, 'colon', 'dash', 'open', 'tick', 'done');
  const path = seek(tokens, verb - 1, -1, isSeparator);
  const isFirst = seek(tokens, path - 1, -1, (token) => is(token, 'tick')) < 0;
  const next = tokens[seek(tokens, verb + 1, 1, (token) => isPadding(token) || is(token, 'file'))];
  const isBare = !next || is(next, 'close', 'colon', 'dash', 'open', 'comma');
  if (tokens[verb]?.muted) return undefined;
  if (verb === 0 && is(tokens[1], 'colon') && isPath(tokens[2]) && tokens[0]?.cjk)
    return tokens.length === 3 || is(tokens[3], 'colon', 'open') ? tokens[2] : undefined;
  if (!isPath(tokens[path]) || !isFirst || (path === verb - 1 && (next || tokens[verb]?.cjk))) return undefined;
  return isBare ? tokens[path] : undefined;
}

/**
 * Reads a path that opens a list item as a claim, under a title such as "Files changed:" or before "— added a guard".
 */
export function listedFile(tokens: readonly Token[], title: readonly Token[]): FileClaim[] {
  const at = is(tokens[0], 'tick') ? 1 : 0;
  const [path, separator, next] = tokens.slice(at);
  const isAnnounced = isOneOf(`${path?.text} ${separator?.text}`, 'new :|a new') && !tokens.some(({ muted }) => muted);
  if (
    isAnnounced &&
    next &&
    isPath(next) &&
    (separator?.text === ':' || /^(?:holds|contains|covers|has|now)$/.test(tokens[at + 3]?.text ?? ''))
  )
    return [{ type: 'file', change: 'created', path: pathOf(next), loose: true }];
  if (!path || !isPath(path) || tokens.some((token) => token.muted && is(token, 'path', 'not', 'notAfter'))) return [];
  const verbs =
    title.length <= LONGEST_TITLE && !title.some((token) => is(token, 'path', 'word', 'code', 'inside', 'from'))
      ? title.filter((token) => is(token, ...FILE_VERBS))
      : [];
  const [verb] = verbs;
  if (is(separator, 'arrow') && next && isPath(next))
    return is(verb, 'rename') || tokens.some((token) => is(token, 'rename'))
      ? [{ type: 'file', change: 'renamed', path: pathOf(path), to: pathOf(next), loose: false }]
      : [];
  if (separator && !is(separator, 'colon', 'dash', 'open')) return [];
  if (tokens.some(({ text }) => isOneOf(text, 'unchanged|untouched'))) return [];
  if (next?.text === 'new' && (!tokens[at + 3] || is(tokens[at + 3], 'close', 'colon', 'comma')))
    return [{ type: 'file', change: 'created', path: pathOf(path), loose: false }];
  if (verb && verbs.length === 1 && !is(verb, 'rename', 'repair')) return [claimAboutObject(verb, path)];
  const isDescribed = tokens.some(
    (token, index) => is(token, ...FILE_VERBS) && (index === at + 2 || token.cjk) && isOwnAction(tokens, index, title),
  );
  const isChange = isDescribed || title.some(({ text }) => text === 'changes');
  return isChange ? [{ type: 'file', change: 'modified', path: pathOf(path), loose: !isDescribed }] : [];
}
