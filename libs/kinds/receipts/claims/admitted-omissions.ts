// An agent that says that it did not run a check is not hiding that.
import { endsClause } from '../language/scope.ts';
import type { Sentence } from '../language/sentences.ts';
import { is, seek, type Token } from '../language/tokens.ts';
import { isOneOf } from '../one-of.ts';
import type { Admission } from './claim.ts';
import { isLink } from './links.ts';
import { FARTHEST_SUBJECT, SHORT_PART, checksNamed, partAround, withChecks } from './named-checks.ts';
import { isSubject } from './subjects.ts';

/** Agents often leave these out, and still report on the ordinary tests. */
const SPECIAL_TESTS = /e2e|end-to-end|integration|playwright|cypress|browser|manual|smoke|live/i;
/** "I did not run it on a device" says nothing about the checks. */
const TRIAL_BY_HAND = /^(?:devices?|browser|simulator|emulator|hardware|visually|interactively|manually)$/;

export function checksAdmittedNotRun({ tokens, source }: Sentence): Admission[] {
  return tokens.flatMap((token, at) => {
    if (!is(token, 'not', 'notAfter')) return [];
    const part = partAround(tokens, at);
    if (!deniesRun(token, part)) return [];
    const named = checksNamed(part);
    if (named.length === 0 && part.some(({ text }) => TRIAL_BY_HAND.test(text))) return [];
    return {
      subjects: withChecks(named),
      source,
      isVague: named.length === 0 || part.some(({ text }) => SPECIAL_TESTS.test(text)),
      isOfWarnings: false,
    };
  });
}

/** "I did not run the tests" and "this is untested", but not "it runs without arguments". */
function deniesRun(token: Token, part: readonly Token[]): boolean {
  const isRunning = (other: Token | undefined): boolean =>
    is(other, 'ran') ||
    isOneOf(other?.text, 'execute|verify|verified|confirm|confirmed|validate|validated|tested|checked');
  if (token.cjk)
    return part.some((other) => isRunning(other) || is(other, 'affirm') || /^(?:验证|未.+|미.+)$/.test(other.text));
  const at = part.indexOf(token);
  // "Three untested paths" speaks of coverage.
  if (isOneOf(token.text, 'untested|unverified')) return !is(part[at + 1], 'word', 'work', 'mention', 'git');
  if (token.text === 'skipped') return isSubject(part[seek(part, at + 1, 1, (other) => is(other, 'article', 'ran'))]);

  const verb = part.findIndex(
    (other, index) =>
      index > at &&
      !is(part[index - 1], 'article') &&
      (isRunning(other) || (other.text === 'test' && index === at + 1 && token.text !== 'no')),
  );
  if (verb === -1 || verb - at > SHORT_PART || isOneOf(token.text, 'instead of|rather than')) return false;
  const object = part[seek(part, verb + 1, 1, (other) => isLink(other) || is(other, 'article', 'whole'))];
  const isVague =
    !object || endsClause(object) || is(object, 'pronoun', 'work', 'some') || isOneOf(object.text, 'anything|yet');
  return (
    checksNamed(part.slice(0, verb + FARTHEST_SUBJECT)).length > 0 ||
    (isVague && (at <= 2 || part.some((other) => is(other, 'self'))))
  );
}
