import { ecosystemOfManifest } from '../../../repo/packages/manifests.ts';
import { placeOf } from '../language/literals.ts';
import { is, seek, type Token } from '../language/tokens.ts';
import { isOneOf } from '../one-of.ts';
import type { FileClaim } from './claim.ts';
import { isPadding } from './actions.ts';

const MOST_ADJECTIVES = 3;

export const isPath = (token: Token | undefined): boolean => is(token, 'path');

export const isManifest = (token: Token): boolean => isPath(token) && ecosystemOfManifest(token.text) !== undefined;

export const pathOf = (token: Token): string => placeOf(token.text).path;

/** The claim that a verb makes about a file that is its object. */
export function claimAboutObject(verb: Token, path: Token): FileClaim {
  const change = is(verb, 'create', 'add')
    ? 'created'
    : is(verb, 'delete', 'drop')
      ? 'removed'
      : is(verb, 'rename')
        ? 'renamed'
        : 'modified';
  return {
    type: 'file',
    change,
    path: pathOf(path),
    loose:
      is(verb, 'add', 'drop') ||
      (is(path, 'aside') && (is(verb, 'delete', 'repair') || placeOf(path.text).line !== undefined)),
  };
}

/** Each list of paths in a clause, as a start and an end. */
export function pathGroups(clause: readonly Token[]): [number, number][] {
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
export function isObject(
  clause: readonly Token[],
  [start, end]: [number, number],
  verb: number,
  isActive: boolean,
): boolean {
  const isNoise = (token: Token): boolean =>
    (isPadding(token) || is(token, 'file', 'all')) && !is(token, 'inside', 'preposition');
  if (start < verb) {
    const owner = clause[seek(clause, start - 1, -1, (token) => is(token, 'article', 'file'))];
    // After the particle that marks the object, Japanese and Korean may put an adverb.
    const between = clause.slice(end, verb);
    const particle = between.findIndex(({ text }) => isOneOf(text, 'を|も|을|를|도'));
    const hasOneObject =
      particle === between.findLastIndex(({ text }) => isOneOf(text, 'を|을|를')) ||
      !between.some(({ text }) => isOneOf(text, 'を|을|를'));
    const isAdverb = (token: Token, at: number): boolean =>
      particle !== -1 && at > particle && hasOneObject && is(token, 'word') && token.text.length <= 3;
    return (
      between.every((token, at) => isNoise(token) || isAdverb(token, at)) && !is(owner, 'inside', 'from', 'preposition')
    );
  }
  if (
    !isActive ||
    / in(?:to)?$/.test(clause[verb]?.text ?? '') ||
    is(clause[seek(clause, end, 1, (token) => is(token, 'file'))], 'insideAfter')
  )
    return false;
  // "Removed the `legacy.ts` import" is about the import.
  const next = clause[seek(clause, end, 1, (token) => is(token, 'file'))];
  if (
    is(next, 'mention') ||
    (is(next, 'word') &&
      !is(clause[end - 1], 'aside') &&
      !next?.text.endsWith('ly') &&
      (!next?.cjk || is(clause[verb], 'delete', 'drop')))
  )
    return false;
  const between = clause
    .slice(verb + 1, start)
    .filter((token) => !isNoise(token) && !is(token, 'article', 'colon', 'some'));
  if (between.at(-1)?.text === 'at' && is(clause[verb], 'create', 'add')) between.pop();
  return between.length <= MOST_ADJECTIVES && between.every((token) => is(token, 'word', 'tests', 'work', 'number'));
}

/** True when the files are where the change was made. */
export function isPlace(clause: readonly Token[], [start, end]: [number, number], verb: Token): boolean {
  const after = clause[seek(clause, end, 1, (token) => is(token, 'file'))];
  if (verb.cjk && is(after, 'insideAfter')) {
    // "a.ts のテストを追加" and "删除 a.ts 的引用" change another file.
    const rest = clause.slice(end);
    const objects = rest.filter(({ text }) => isOneOf(text, 'を|을|를'));
    const isAbout = objects.length > 1 || rest.some((token) => is(token, 'tests', 'mention'));
    return !(isOneOf(after?.text, '的|の|의|への') && isAbout) && !is(clause[start - 1], 'preposition');
  }
  const before = seek(clause, start - 1, -1, (token) => is(token, 'article', 'some', 'file'));
  if (clause[before]?.text === '对') return is(verb, 'modify') && clause.indexOf(verb) > end;
  if (
    ((is(clause[before - 1], 'mention') && !clause[before - 1]?.text.startsWith('entr')) ||
      isOneOf(clause[before - 1]?.text, 'point|points|call|calls|similar')) &&
    clause[before]?.text === 'to'
  )
    return false;
  return (
    is(clause[before], 'inside') ||
    (clause[before] === verb && / in(?:to)?$/.test(verb.text)) ||
    (is(clause[before], 'from') && is(verb, 'delete', 'drop'))
  );
}

/** True when the file itself was moved or renamed, and not something inside it. */
export function isMoved(clause: readonly Token[], group: [number, number], verb: number, isActive: boolean): boolean {
  if (group[0] > verb)
    return (
      isObject(clause, group, verb, isActive) ||
      (clause[verb]?.text === 'renamed' && isOneOf(clause[verb + 2]?.text, 'file|module|script'))
    );
  const next = clause[seek(clause, group[1], 1, (token) => is(token, 'file'))];
  const isPart =
    is(next, 'insideAfter') &&
    !clause.some((token) => is(token, 'name') || (is(token, 'rename') && /名|이름/.test(token.text)));
  return !isPart && !is(clause[group[0] - 1], 'inside', 'from', 'preposition');
}
