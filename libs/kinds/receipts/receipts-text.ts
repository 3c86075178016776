import { plural } from '../../core/plural.ts';
import type { Receipt } from './judge/judge-turn.ts';

export const HEADING = 'verigraph receipts:';
const MOST_SHOWN = 8;

/** The text that a host shows to the user or hands to the agent. */
export function receiptsText(receipts: readonly Receipt[]): string {
  const lines = receipts
    .slice(0, MOST_SHOWN)
    .flatMap(({ message, claim, evidence }) => [
      `  ✗ ${message}`,
      ...[`claim: ${claim}`, ...evidence].map((line) => `      • ${line}`),
    ]);
  const more = receipts.length > MOST_SHOWN ? [`  … and ${receipts.length - MOST_SHOWN} more`] : [];
  return [`${HEADING} the facts contradict ${plural(receipts.length, 'claim')}`, ...lines, ...more].join('\n');
}
