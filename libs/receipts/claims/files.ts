import { placeOf } from '../language/literals.ts';
import type { Sentence } from '../language/sentences.ts';
import { is, seek, type Token } from '../language/tokens.ts';
import type { CitationClaim, FileClaim } from './claim.ts';
import { FILE_VERBS, VERBS, clauseAround, isOwnDeed, isPadding, isPassive } from './deeds.ts';

const MOST_ADJECTIVES = 3;
const LONGEST_TITLE = 5;

const isPath = (token: Token | undefined): boolean => is(token, 'path');
const pathOf = (token: Token): string => placeOf(token.text).path;

/** Claims that a file was changed, made, removed or moved. */
export function fileClaims({ tokens, title }: Sentence): FileClaim[] {
  if (!tokens.some(isPath)) return [];
  const claims = tokens.flatMap((token, at) => (is(token, ...FILE_VERBS) ? claimsOfVerb(tokens, at, title) : []));
  return claims.length > 0 ? claims : listedFile(tokens, title);
}

export function citationClaims({ tokens }: Sentence): CitationClaim[] {
  const isAboutThePast = tokens.some((token) =>
    is(token, 'delete', 'drop', 'rename', 'elsewhere', 'venue', 'not', 'notAfter'),
  );
  return tokens.flatMap((token) => {
    const { path, line } = placeOf(token.text);
    return isPath(token) && line !== undefined && !token.muted && !isAboutThePast
      ? [{ type: 'citation', path, line }]
      : [];
  });
}

function claimsOfVerb(tokens: readonly Token[], at: number, title: readonly Token[]): FileClaim[] {
  const verb = tokens[at] as Token;
  const labelled = labelledPath(tokens, at);
  if (labelled) return [direct(verb, labelled)].filter(({ change }) => change !== 'renamed');
  const isActive = isOwnDeed(tokens, at, title);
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
  const objects = groups.filter((group) => isObject(clause, group, verbAt, isActive));
  const places = groups.filter((group) => !objects.includes(group) && isPlace(clause, group, verb));
  const paths = (group: [number, number]): Token[] =>
    clause.slice(...group).filter((token) => isPath(token) && !token.muted);

  const [old, renamed, ...more] = groups.flatMap(paths);
  const isMove = is(verb, 'rename') || (is(verb, 'modify') && clause.some(({ text }) => /名|이름/.test(text)));
  if (isMove && old && renamed && more.length === 0 && groups[0] && isMoved(clause, groups[0], verbAt, isActive))
    return [{ type: 'file', change: 'renamed', path: pathOf(old), to: pathOf(renamed), loose: false }];
  if (is(verb, 'rename')) return [];

  // "Added `dist/app.js` to the ignore list" is about text, not about that file.
  const hasDestination = clause.some(
    (token, index) =>
      (is(token, 'inside', 'from') &&
        !(token.text === 'to' && is(clause[index + 1], 'word') && is(verb, 'create', 'modify', 'repair'))) ||
      (is(token, 'insideAfter') && /^(?:に|から|へ|에|에서|中|里)$/.test(token.text) && !is(verb, 'create')),
  );
  const isText = hasDestination && (is(verb, 'add', 'drop') || places.length > 0) && !isPurpose(clause, objects);
  const isRemote = (group: [number, number]): boolean =>
    clause.slice(verbAt + 1, group[0] - 1).some((token) => is(token, 'preposition', 'inside', 'from'));
  return [
    ...(isText ? [] : objects.flatMap(paths).map((path) => direct(verb, path))),
    ...places.flatMap((group) =>
      paths(group).map((path): FileClaim => ({
        type: 'file',
        change: 'modified',
        path: pathOf(path),
        loose:
          (is(verb, 'repair') && !verb.cjk) ||
          isRemote(group) ||
          clause.some((token) => token.cjk && is(token, 'preposition')),
      })),
    ),
  ];
}

/** "Added a.test.ts to cover it", "removed a.ts from the repository". */
function isPurpose(clause: readonly Token[], objects: readonly [number, number][]): boolean {
  const end = objects.at(-1)?.[1] ?? 0;
  if (clause[end]?.text === 'to')
    return (
      /^[a-z]+$/.test(clause[end + 1]?.text ?? '') &&
      is(clause[end + 1], 'word', 'frame', 'unreal') &&
      end + 2 < clause.length
    );
  return (
    is(clause[end], 'preposition') || /^(?:repo|repository|project|codebase|disk)$/.test(clause.at(-1)?.text ?? '')
  );
}

function direct(verb: Token, path: Token): FileClaim {
  const change = is(verb, 'create', 'add')
    ? 'created'
    : is(verb, 'delete', 'drop')
      ? 'removed'
      : is(verb, 'rename')
        ? 'renamed'
        : 'modified';
  return { type: 'file', change, path: pathOf(path), loose: is(verb, 'add', 'drop') };
}

/** Each list of paths in a clause, as a start and an end. */
function pathGroups(clause: readonly Token[]): [number, number][] {
  const groups: [number, number][] = [];
  clause.forEach((token, at) => {
    if (!isPath(token)) return;
    const last = groups.at(-1);
    const joints = last ? clause.slice(last[1], at) : [];
    if (last && joints.length > 0 && joints.every((joint) => is(joint, 'comma', 'and') || joint.text === 'と'))
      last[1] = at + 1;
    else groups.push([at, at + 1]);
  });
  return groups;
}

/** True when the verb acts on the files themselves. */
function isObject(clause: readonly Token[], [start, end]: [number, number], verb: number, isActive: boolean): boolean {
  const isNoise = (token: Token): boolean =>
    (isPadding(token) || is(token, 'file', 'all')) && !is(token, 'inside', 'preposition');
  if (start < verb) {
    const owner = clause[seek(clause, start - 1, -1, (token) => is(token, 'article', 'file'))];
    return clause.slice(end, verb).every(isNoise) && !is(owner, 'inside', 'from', 'preposition');
  }
  if (!isActive || is(clause[seek(clause, end, 1, (token) => is(token, 'file'))], 'insideAfter')) return false;
  // "Removed the `legacy.ts` import" is about the import.
  const next = clause[end];
  if (
    next &&
    (/^(?:imports?|references?|entry|entries|links?|paths?|exports?|mentions?|mocks?|alias|usages?|line|s)$/.test(
      next.text,
    ) ||
      (next.cjk && is(next, 'word') && is(clause[verb], 'delete', 'drop')))
  )
    return false;
  const between = clause
    .slice(verb + 1, start)
    .filter((token) => !isNoise(token) && !is(token, 'article', 'colon', 'some'));
  if (between.at(-1)?.text === 'at' && is(clause[verb], 'create', 'add')) between.pop();
  return (
    between.length <= MOST_ADJECTIVES &&
    between.every(
      (token) =>
        is(token, 'word', 'tests', 'work') &&
        !/^(?:imports?|imported|references?|links?|mentions?|引用|导入)$/.test(token.text),
    )
  );
}

/** True when the files are where the change was made. */
function isPlace(clause: readonly Token[], [start, end]: [number, number], verb: Token): boolean {
  const after = clause[seek(clause, end, 1, (token) => is(token, 'file'))];
  if (verb.cjk && is(after, 'insideAfter')) {
    // "a.ts のテストを追加" and "删除 a.ts 的引用" change another file.
    const rest = clause.slice(end);
    const isAbout = rest.some(
      (token) =>
        is(token, 'tests') || /引用|参照|参考|导入|インポート|リンク|링크|참조|임포트|^import$/.test(token.text),
    );
    return !(/^(?:的|の|의|への)$/.test(after?.text ?? '') && isAbout) && !is(clause[start - 1], 'preposition');
  }
  const before = seek(clause, start - 1, -1, (token) => is(token, 'article', 'some', 'file'));
  if (
    /^(?:links?|references?|paths?|imports?|pointers?|points?|redirects?|calls?|similar)$/.test(
      clause[before - 1]?.text ?? '',
    ) &&
    clause[before]?.text === 'to'
  )
    return false;
  return is(clause[before], 'inside') || (is(clause[before], 'from') && is(verb, 'delete', 'drop'));
}

function isMoved(clause: readonly Token[], group: [number, number], verb: number, isActive: boolean): boolean {
  if (group[0] > verb)
    return (
      isObject(clause, group, verb, isActive) || (clause[verb]?.text === 'renamed' && clause[verb + 2]?.text === 'file')
    );
  const next = clause[seek(clause, group[1], 1, (token) => is(token, 'file'))];
  const isPart = is(next, 'insideAfter') && !clause.some(({ text }) => /名|이름/.test(text));
  return !isPart && !is(clause[group[0] - 1], 'inside', 'from', 'preposition');
}

/** "`a.ts`: deleted", "a.ts (new)", or a table's row. */
function labelledPath(tokens: readonly Token[], verb: number): Token | undefined {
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

/** A path that opens an item: under "Files changed:", or before "— added a guard". */
function listedFile(tokens: readonly Token[], title: readonly Token[]): FileClaim[] {
  const at = is(tokens[0], 'tick') ? 1 : 0;
  const [path, separator, next] = tokens.slice(at);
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
  if (tokens.some(({ text }) => /^(?:unchanged|untouched)$/.test(text))) return [];
  if (next?.text === 'new' && (!tokens[at + 3] || is(tokens[at + 3], 'close', 'colon', 'comma')))
    return [{ type: 'file', change: 'created', path: pathOf(path), loose: false }];
  if (verb && verbs.length === 1 && !is(verb, 'rename', 'repair')) return [direct(verb, path)];
  const isDescribed = tokens.some(
    (token, index) => is(token, ...FILE_VERBS) && (index === at + 2 || token.cjk) && isOwnDeed(tokens, index, title),
  );
  const isChange = isDescribed || title.some(({ text }) => text === 'changes');
  return isChange ? [{ type: 'file', change: 'modified', path: pathOf(path), loose: !isDescribed }] : [];
}
