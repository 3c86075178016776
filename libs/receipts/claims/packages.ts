import { baseName } from '../language/literals.ts';
import { spanAround } from '../language/scope.ts';
import type { Sentence } from '../language/sentences.ts';
import { is, seek, type Token } from '../language/tokens.ts';
import type { DependencyClaim, VersionClaim } from './claim.ts';
import { clauseAround, isOwnDeed, isPadding, isPassive } from './deeds.ts';

export const MANIFEST =
  /^(?:package\.json|pyproject\.toml|setup\.(?:py|cfg)|requirements[\w.-]*\.(?:txt|in)|Pipfile|Cargo\.toml|go\.mod|Gemfile|composer\.json|pom\.xml|build\.gradle(?:\.kts)?|libs\.versions\.toml|mix\.exs|pubspec\.yaml|deno\.jsonc?|[\w.-]+\.(?:csproj|gemspec))$/;

const PACKAGE_NAME = /^(@?[a-z][\w./-]*)(?:\[[\w,]+\])?(?:[@=<>~^ ].*)?$/i;
const NOT_A_NAME =
  /^(?:missing|necessary|extra|additional|optional|one|two|three|another|npm|pip|python|node|rust|dev|internal|shared|external|latest|support|entry)$/i;

const isManifest = (token: Token): boolean => is(token, 'path') && MANIFEST.test(baseName(token.text));

/** "Bumped the version to 1.5.0", "Version: 1.4.2 → 1.5.0", "版本已升到 1.5.0". */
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
      (other) => is(other, 'version') || isManifest(other) || /^bump/.test(other.text),
    );
    const isChanged = clause.some((other, index) => {
      if (other.muted) return false;
      if (is(other, 'arrow')) return is(clause[index - 1], 'semver');
      if (other.text === 'now' || other.text === '现已') return index < at - start;
      if (
        !is(other, 'bump', 'modify', 'rename') ||
        (other.text === 'bump' && !other.cjk && !clause.some((word) => word.cjk))
      )
        return false;
      return (
        isOwnDeed(tokens, start + index, title) ||
        (!other.cjk &&
          (isPassive(tokens, start + index) ||
            is(clause[index - 1], 'version') ||
            isManifest(clause[index - 1] ?? other)))
      );
    });
    const named = clause.some(
      (other) => is(other, 'word', 'code', 'lint', 'tests', 'types') && !other.cjk && other.text !== 'version',
    );
    return isAboutVersion && isChanged ? [{ type: 'version', version: token.text.replace(/^\D/, ''), named }] : [];
  });
}

/** "Added zod as a dependency", "已将 zod 加入依赖", "zod を package.json に追加しました". */
export function dependencyClaims({ tokens, title }: Sentence): DependencyClaim[] {
  return tokens.flatMap((verb, at): DependencyClaim[] => {
    const isLabel =
      verb.text === 'new' && is(tokens[at + 1], 'dependency') && is(tokens[at + 2], 'colon') && !verb.muted;
    const isState =
      verb.text === 'now' && !verb.muted && is(tokens[at - 1], 'filler') && is(tokens[at + 1], 'article', 'inside');
    const isDeed = is(verb, 'add', 'install') && (isOwnDeed(tokens, at, title) || (!verb.cjk && isPassive(tokens, at)));
    if (!isLabel && !isState && !isDeed) return [];
    const [start, end] = clauseAround(tokens, at);
    const whole = tokens.slice(start, end);
    // What follows "for" or "to parse" is the purpose.
    const purpose = whole.findIndex(
      (token, index) =>
        index > at - start && (token.text === 'for' || (token.text === 'to' && is(whole[index + 1], 'word'))),
    );
    const clause = purpose === -1 ? whole : whole.slice(0, purpose);
    const isPlain = (token: Token): boolean =>
      is(token, 'dependency') &&
      !/^(?:packages?|library|crate|库|套件|パッケージ|ライブラリ|패키지|라이브러리)$/.test(token.text);
    const hasMarker = clause.some(
      (token) => isManifest(token) || isPlain(token) || (is(token, 'dependency') && is(verb, 'install')),
    );
    // "Added `user` to the dependency array" is about code.
    const isCode = clause.some(
      (token, index) =>
        (is(token, 'dependency') &&
          /^(?:array|list|injection|graph|of|数组|阵列|注入|配列|배열|주입)/.test(clause[index + 1]?.text ?? '')) ||
        (is(token, 'path') && !isManifest(token) && !/lock/.test(token.text)) ||
        /^(?:script|scripts|field|section|脚本|スクリプト|스크립트)$/.test(token.text),
    );
    if (!hasMarker || isCode) return [];
    const names = clause.filter(
      (token) =>
        is(token, 'code', 'word', 'command') &&
        !token.cjk &&
        !NOT_A_NAME.test(token.text) &&
        !/^(?:dev)?dependencies$/i.test(token.text),
    );
    const isList = names.length === 1 || names.every((token) => !is(token, 'word'));
    const standsAlone = (token: Token): boolean => {
      const next = clause[seek(clause, clause.indexOf(token) + 1, 1, (other) => is(other, 'semver'))];
      return (
        !is(token, 'word') ||
        !next ||
        next.cjk === true ||
        isPadding(next) ||
        is(next, 'inside', 'preposition', 'dependency')
      );
    };
    return (isList ? names : names.filter((token) => !is(token, 'word'))).filter(standsAlone).flatMap((token) => {
      const name = PACKAGE_NAME.exec(token.text)?.[1];
      return name && !/\s[a-z-]/i.test(token.text) && !/^[a-z]+[A-Z]/.test(name) ? [{ type: 'dependency', name }] : [];
    });
  });
}
