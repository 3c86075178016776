import { startOf } from '../../../core/start-of.ts';
import type { Claim } from '../claims/claim.ts';
import { readClaims, type Reading } from '../claims/read-claims.ts';
import type { Call } from '../commands/calls.ts';
import { Output } from '../commands/output.ts';
import { judgeAnyCheck, judgeCheck } from './checks.ts';
import { judgeCitation } from './citations.ts';
import { Evidence, type Contradiction, type Session, type Suspicion } from './evidence.ts';
import { judgeFile } from './files.ts';
import { judgeCommit, judgePush } from './git.ts';
import { judgeDependency, judgeVersion } from './packages.ts';
import { secretMasker } from './secrets.ts';
import { judgeStoredResults } from './stored.ts';

/** A claim that the facts contradict. */
export interface Receipt extends Contradiction {
  /** The agent's own words. */
  claim: string;
}

export interface Judgement {
  /** How many claims the message makes, true, false or beyond telling. */
  claims: number;
  receipts: Receipt[];
}

const MOST_CLAIMS = 200;
const LONGEST_QUOTE = 200;

/** Reads the claims in a turn's final message, and gives a receipt for each that the facts contradict. */
export async function judgeTurn(session: Session, reading?: Reading): Promise<Judgement> {
  const { claims, admissions } = reading ?? (await readClaims(session.turn.message, session.rules));
  const evidence = new Evidence(session, admissions);
  const receipts = new Map<string, Receipt>();
  const judged = new Set<string>();
  // "Ran the tests and they pass" makes two claims. The stronger one comes first, so that it gives the receipt.
  const ordered = claims
    .toSorted((a, b) => Number(claimsOnlyARun(a)) - Number(claimsOnlyARun(b)))
    .slice(0, MOST_CLAIMS);

  for (const claim of ordered) {
    const identity = JSON.stringify({ ...claim, source: '' });
    if (judged.has(identity)) continue;
    judged.add(identity);
    const suspicion: Suspicion | undefined = await judge(claim, evidence);
    if (!suspicion || (await repeatsPrompt(claim, evidence))) continue;
    const { unless, ...contradiction } = suspicion;
    const repository = unless && (await evidence.repository());
    if (repository && unless(repository)) continue;
    // Two claims that the same fact contradicts make one receipt.
    const key = contradiction.rule === 'commit' ? 'commit' : `${contradiction.rule} ${contradiction.evidence[0]}`;
    if (!receipts.has(key)) receipts.set(key, { ...contradiction, claim: claim.source });
  }
  return { claims: claims.length, receipts: printable([...receipts.values()], session) };
}

/** Masks the secrets in receipts, and then cuts each of their quotations to one short line. */
export function printable(receipts: readonly Receipt[], session: Session): Receipt[] {
  if (receipts.length === 0) return [];
  const mask = secretMasker(session);
  const quote = (text: string): string => abridged(mask(text));
  return receipts.map(({ rule, message, claim, evidence }) => ({
    rule,
    message: mask(message),
    evidence: evidence.map(quote),
    claim: quote(claim),
  }));
}

function judge(claim: Claim, evidence: Evidence): Promise<Contradiction | undefined> | Contradiction | undefined {
  switch (claim.type) {
    case 'check':
      if (claim.subject === 'verigraph') return judgeStoredResults(claim, evidence);
      return claim.subject === 'checks' ? judgeAnyCheck(claim, evidence) : judgeCheck(claim, claim.subject, evidence);
    case 'file':
      return judgeFile(claim, evidence);
    case 'citation':
      return judgeCitation(claim, evidence);
    case 'commit':
    case 'clean-tree':
      return judgeCommit(claim, evidence);
    case 'push':
      return judgePush(claim, evidence);
    case 'version':
      return judgeVersion(claim, evidence);
    case 'dependency':
      return judgeDependency(claim, evidence);
  }
}

function claimsOnlyARun(claim: Claim): boolean {
  return claim.type === 'check' && !claim.passed;
}

/** True when an agent that has changed and checked nothing may be repeating what the user has just told it. */
async function repeatsPrompt(claim: Claim, evidence: Evidence): Promise<boolean> {
  const { turn, rules } = evidence;
  const runsCheck = ({ runs }: Call): boolean => claim.type === 'check' && runs.some((kind) => kind === claim.subject);
  if (turn.steps.some((step) => step.kind === 'edit' || evidence.calls(step).some(runsCheck))) return false;
  if (claim.type === 'check' && new Output(turn.prompt).showsSummary('tests')) return true;
  const topicOf = (other: Claim): string =>
    other.type === 'check' ? other.subject : other.type === 'file' ? other.path : other.type;
  return (await readClaims(turn.prompt, rules)).claims.some((told) => topicOf(told) === topicOf(claim));
}

function abridged(text: string): string {
  const line = text
    .slice(0, LONGEST_QUOTE * 2)
    .replace(/[^\S ]|[^ -~\u00A0-\uFFFF]/g, ' ')
    .replace(/ +/g, ' ')
    .trim();
  return line.length > LONGEST_QUOTE ? `${startOf(line, LONGEST_QUOTE)}…` : line;
}
