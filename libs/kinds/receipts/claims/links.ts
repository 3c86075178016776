import { is, type Tag, type Token } from '../language/tokens.ts';
import { isSubject } from './subjects.ts';

const LINKS: Tag[] = ['filler', 'now', 'done', 'all', 'whole', 'number', 'ratio', 'argument', 'tick', 'ran', 'affirm'];

export const SEPARATORS: Tag[] = ['colon', 'dash', 'open', 'close', 'arrow'];

export const isLink = (token: Token): boolean => !isSubject(token) && is(token, ...LINKS);

export function isParticle(token: Token): boolean {
  return token.cjk === true && is(token, 'insideAfter', 'pronoun');
}
