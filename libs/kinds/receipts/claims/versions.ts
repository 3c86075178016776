import { spanAround } from '../language/scope.ts';
import type { Sentence } from '../language/sentences.ts';
import { is, seek } from '../language/tokens.ts';
import { isOneOf } from '../one-of.ts';
import type { VersionClaim } from './claim.ts';
import { isOwnAction, isPassive } from './actions.ts';
import { isManifest } from './path-roles.ts';

/** Claims about the project's version, such as "bumped the version to 1.5.0" or "Version: 1.4.2 → 1.5.0". */
export function versionClaims({ tokens, title }: Sentence): VersionClaim[] {
  return tokens.flatMap((token, at): VersionClaim[] => {
    const isSuperseded = is(
      tokens[
        seek(tokens, at + 1, 1, (other) => is(other, 'arrow', 'inside', 'insideAfter', 'bump', 'modify', 'colon'))
      ],
      'semver',
    );
    if (
      !is(token, 'semver') ||
      token.muted ||
      isSuperseded ||
      is(tokens[at - 1], 'from') ||
      tokens[at - 1]?.text === 'was'
    )
      return [];
    const [start, end] = spanAround(tokens, at, (other) => is(other, 'but', 'comma', 'and'));
    const clause = tokens.slice(start, end);
    const isAboutVersion = clause.some(
      (other) => is(other, 'version') || isManifest(other) || isOneOf(other.text, 'bumped|cut'),
    );
    const isChanged = clause.some((other, index) => {
      if (other.muted) return false;
      if (is(other, 'arrow')) return is(clause[index - 1], 'semver');
      if (isOneOf(other.text, 'now|现已|现在'))
        return index < at - start || (index === at - start + 1 && tokens[at - 1]?.text === 'is');
      if (isOneOf(other.text, 'なり|となり|し|되|됐'))
        return index > at - start && clause.slice(index).some((word) => is(word, 'done'));
      if (
        !is(other, 'bump', 'modify', 'rename') ||
        (other.text === 'bump' && !other.cjk && !clause.some((word) => word.cjk))
      )
        return false;
      return (
        isOwnAction(tokens, start + index, title) ||
        (!other.cjk &&
          (isPassive(tokens, start + index) ||
            is(clause[index - 1], 'version', 'work') ||
            isManifest(clause[index - 1] ?? other)))
      );
    });
    const named = clause.some(
      (other) => is(other, 'word', 'code', 'lint', 'tests', 'types') && !other.cjk && other.text !== 'version',
    );
    // "Node was upgraded to version 22.1.0" need not be about this repository.
    const isOurs =
      !named || clause.some((other) => isManifest(other) || is(other, 'dependency') || other.text === 'bumped');
    return isAboutVersion && isChanged && isOurs
      ? [{ type: 'version', version: token.text.replace(/^\D/, ''), named }]
      : [];
  });
}
