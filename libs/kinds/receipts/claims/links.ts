import { is, type Tag, type Token } from '../language/tokens.ts';
import { isSubject } from './subjects.ts';

/** The words that may stand between a check and its result without changing the claim. */
const LINKS: Tag[] = ['filler', 'now', 'done', 'all', 'whole', 'number', 'ratio', 'argument', 'tick', 'ran', 'affirm'];

export const SEPARATORS: Tag[] = ['colon', 'dash', 'open', 'close', 'arrow'];

export const isLink = (token: Token): boolean => !isSubject(token) && is(token, ...LINKS);

/** True for a Chinese, Japanese or Korean word that only marks the role of the noun before it. */
export function isParticle(token: Token): boolean {
  return token.cjk === true && is(token, 'insideAfter', 'pronoun');
}
