import type { Sentence } from '../language/sentences.ts';
import { is, seek, type Token } from '../language/tokens.ts';
import { isOneOf } from '../one-of.ts';
import type { DependencyClaim } from './claim.ts';
import { clauseAround, isOwnDeed, isPadding, isPassive } from './deeds.ts';
import { isManifest } from './manifests.ts';

const PACKAGE_NAME = /^(@?[a-z][\w./-]*)(?:\[[\w,]+\])?(?:[@=<>~^ ].*)?$/i;
const NOT_A_NAME =
  /^(?:missing|necessary|extra|additional|optional|one|two|three|another|npm|pip|python|node|rust|dev|internal|shared|external|latest|support|entry)$/i;

const isPackage = (token: Token): boolean => /^[\w-]+\.js$/.test(token.text);

/** "Added zod as a dependency", "已将 zod 加入依赖", "zod を package.json に追加しました". */
export function dependencyClaims({ tokens: written, title }: Sentence): DependencyClaim[] {
  // "`nanoid` (v5)"
  const isRelease = (at: number): boolean =>
    is(written[at - 1], 'open') && is(written[at + 1], 'close') && /^[v^~]?\d/.test(written[at]?.text ?? '');
  const tokens = written.filter((_, at) => !isRelease(at - 1) && !isRelease(at) && !isRelease(at + 1));
  return tokens.flatMap((verb, at): DependencyClaim[] => {
    const isLabel =
      verb.text === 'new' && is(tokens[at + 1], 'dependency') && is(tokens[at + 2], 'colon') && !verb.muted;
    const isState =
      verb.text === 'now' && !verb.muted && is(tokens[at - 1], 'filler') && is(tokens[at + 1], 'article', 'inside');
    const isDeed = is(verb, 'add', 'install') && (isOwnDeed(tokens, at, title) || (!verb.cjk && isPassive(tokens, at)));
    if (!isLabel && !isState && !isDeed) return [];
    const [start, first] = clauseAround(tokens, at);
    // "Installed `zod` and added it to the dependencies"
    const end =
      is(tokens[first + 1], 'add') && is(tokens[first + 2], 'pronoun') ? clauseAround(tokens, first + 1)[1] : first;
    const whole = tokens.slice(start, end);
    // What follows "for" or "to parse" is the purpose.
    const purpose = whole.findIndex(
      (token, index) =>
        index > at - start && (token.text === 'for' || (token.text === 'to' && is(whole[index + 1], 'word'))),
    );
    const clause = purpose === -1 ? whole : whole.slice(0, purpose);
    const isPlain = (token: Token): boolean =>
      is(token, 'dependency') &&
      !isOneOf(token.text, 'package|packages|library|crate|库|套件|パッケージ|ライブラリ|패키지|라이브러리');
    const hasMarker = clause.some(
      (token) =>
        isManifest(token) ||
        isPlain(token) ||
        (is(token, 'dependency') && (is(verb, 'install') || is(clause[clause.indexOf(token) - 1], 'code'))),
    );
    // "Added `user` to the dependency array" is about code.
    const isCode = clause.some(
      (token, index) =>
        (is(token, 'dependency') &&
          /^(?:array|list|injection|graph|of|数组|阵列|注入|配列|배열|주입)/.test(clause[index + 1]?.text ?? '')) ||
        (is(token, 'path') && !isManifest(token) && !isPackage(token) && !token.text.includes('lock')) ||
        isOneOf(token.text, 'script|scripts|field|section|脚本|スクリプト|스크립트'),
    );
    if (!hasMarker || isCode) return [];
    const names = clause.filter(
      (token) =>
        (is(token, 'code', 'word', 'command') || isPackage(token)) &&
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
        is(next, 'inside', 'preposition', 'dependency', 'and')
      );
    };
    return (isList ? names : names.filter((token) => !is(token, 'word'))).filter(standsAlone).flatMap((token) => {
      const name = PACKAGE_NAME.exec(token.text)?.[1];
      return name && !/\s[a-z-]/i.test(token.text) && !/^[a-z]+[A-Z]/.test(name) ? [{ type: 'dependency', name }] : [];
    });
  });
}
