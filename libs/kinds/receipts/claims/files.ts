import type { Sentence } from '../language/sentences.ts';
import { is, seek, type Token } from '../language/tokens.ts';
import { isOneOf } from '../one-of.ts';
import type { FileClaim } from './claim.ts';
import { FILE_VERBS, VERBS, clauseAround, isOwnAction, isPadding, isPassive } from './actions.ts';
import { labelledPath, listedFile } from './listed-files.ts';
import { claimAboutObject, isMoved, isObject, isPath, isPlace, pathGroups, pathOf } from './path-roles.ts';

/** Claims that a file was changed, made, removed or moved. */
export function fileClaims({ tokens, title }: Sentence): FileClaim[] {
  if (!tokens.some(isPath)) return [];
  // Packages are called chart.js too.
  const namesPackage = tokens.some((token) => /^[\w-]+\.js$/.test(token.text));
  if (namesPackage && tokens.some((token) => is(token, 'dependency', 'install') || token.text === 'package.json'))
    return [];
  const [old, , now, renamed] = tokens;
  if (tokens.length === 4 && old && renamed && isPath(old) && isPath(renamed) && now?.text === 'now' && !now.muted)
    return [{ type: 'file', change: 'renamed', path: pathOf(old), to: pathOf(renamed), loose: false }];
  const claims = tokens.flatMap((token, at) => (is(token, ...FILE_VERBS) ? claimsOfVerb(tokens, at, title) : []));
  return claims.length > 0 ? claims : listedFile(tokens, title);
}

/**
 * The claims that one verb makes: about the files that are its objects, and about those in which it changed something.
 */
function claimsOfVerb(tokens: readonly Token[], at: number, title: readonly Token[]): FileClaim[] {
  const verb = tokens[at] as Token;
  const labelled = labelledPath(tokens, at);
  if (labelled) return [claimAboutObject(verb, labelled)].filter(({ change }) => change !== 'renamed');
  const isActive = isOwnAction(tokens, at, title);
  if (!isActive && (verb.cjk || !isPassive(tokens, at))) return [];

  const [start, end] = clauseAround(tokens, at);
  const isVerb = (token: Token): boolean => is(token, ...VERBS) && !token.cjk && token.text !== 'new file';
  const from = verb.cjk || !isActive ? start : at;
  const clause = tokens.slice(
    from,
    Math.min(
      end,
      seek(tokens, at + 1, 1, (token) => !isVerb(token) || is(token, 'work')),
    ),
  );
  const verbAt = at - from;
  const groups = pathGroups(clause);
  // In "`old.ts` was unused, so I deleted it", the object is the file that opens the sentence. Some languages omit "it".
  const [topic] = tokens;
  const hasNoObject = clause.every((token) => token === verb || isPadding(token) || token.text === 'it');
  if (
    topic &&
    isActive &&
    hasNoObject &&
    is(verb, 'delete', 'drop') &&
    !is(tokens[1], 'insideAfter', 'colon', 'dash') &&
    tokens.findLastIndex(isPath) === 0 &&
    !tokens.some((token) => is(token, 'article', 'code', 'mention'))
  )
    return [{ ...claimAboutObject(verb, topic), loose: true }];
  const fronted = groups.length === 0 && isActive ? fileAtStart(tokens, at) : undefined;
  if (fronted) return [{ type: 'file', change: 'modified', path: pathOf(fronted), loose: is(verb, 'repair') }];
  const candidates = groups.filter((group) => isObject(clause, group, verbAt, isActive));
  const objects = candidates.some(([first]) => first > verbAt)
    ? candidates.filter(([first]) => first > verbAt)
    : candidates;
  // In "a.ts の説明を b.md に追加", the first file is only the topic.
  const isTopic = ([, last]: [number, number]): boolean => groups.length > 1 && isOneOf(clause[last]?.text, '的|の|의');
  const places = groups.filter((group) => !objects.includes(group) && !isTopic(group) && isPlace(clause, group, verb));
  const paths = (group: [number, number]): Token[] =>
    clause.slice(...group).filter((token) => isPath(token) && !token.muted);

  const [old, renamed, ...more] = groups.flatMap(paths);
  const isMove =
    is(verb, 'rename') ||
    (is(verb, 'modify') &&
      clause.some((token) => is(token, 'name') || (is(token, 'rename') && /名|이름/.test(token.text))));
  if (isMove && old && renamed && more.length === 0 && groups[0] && isMoved(clause, groups[0], verbAt, isActive))
    return [{ type: 'file', change: 'renamed', path: pathOf(old), to: pathOf(renamed), loose: false }];
  if (is(verb, 'rename')) return [];

  // "Added `dist/app.js` to the ignore list" is about text, not about that file.
  const hasDestination = clause.some(
    (token, index) =>
      (is(token, 'inside', 'from') &&
        !(token.text === 'to' && is(clause[index + 1], 'word') && is(verb, 'create', 'modify', 'repair'))) ||
      (is(token, 'insideAfter') && isOneOf(token.text, 'に|から|へ|에|에서|中|里') && !is(verb, 'create')),
  );
  const isText =
    hasDestination &&
    (is(verb, 'add', 'drop') || places.length > 0) &&
    !isPurpose(clause, Math.max(objects.at(-1)?.[1] ?? 0, isActive ? 0 : verbAt + 1));
  const isRemote = (group: [number, number]): boolean =>
    clause.slice(verbAt + 1, group[0] - 1).some((token) => is(token, 'preposition', 'inside', 'from'));
  return [
    ...(isText ? [] : objects.flatMap(paths).map((path) => claimAboutObject(verb, path))),
    ...places.flatMap((group) =>
      paths(group).map((path): FileClaim => ({
        type: 'file',
        change: 'modified',
        path: pathOf(path),
        loose:
          (is(verb, 'repair') && !verb.cjk) ||
          isRemote(group) ||
          clause.some((token) => token.cjk && is(token, 'preposition') && token.text !== '对'),
      })),
    ),
  ];
}

/** The file that opens a sentence such as "In `a.ts`, I tightened the check". */
function fileAtStart(tokens: readonly Token[], verb: number): Token | undefined {
  const [preposition, path, ...between] = tokens.slice(0, verb);
  const isOwn =
    between.some((token) => is(token, 'self')) && between.every((token) => isPadding(token) || is(token, 'comma'));
  return preposition?.text === 'in' && isPath(path) && isOwn && !is(tokens[verb + 1], 'none') ? path : undefined;
}

/**
 * True when what follows a file does not make it text in another: "added a.test.ts to cover it", "removed a.ts from
 * the repository".
 */
function isPurpose(clause: readonly Token[], end: number): boolean {
  if (clause[end]?.text === 'to')
    return (
      /^[a-z]+$/.test(clause[end + 1]?.text ?? '') &&
      is(clause[end + 1], 'word', 'frame', 'unreal') &&
      end + 2 < clause.length
    );
  return is(clause[end], 'preposition') || isOneOf(clause.at(-1)?.text, 'repo|repository|project|codebase|disk');
}
