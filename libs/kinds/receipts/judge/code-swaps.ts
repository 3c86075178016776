import { gitVerb, type Call } from '../commands/calls.ts';
import { isOneOf } from '../one-of.ts';

/** True for a git command that may put other code in the working tree. */
export function swapsCode(call: Call): boolean {
  if (gitVerb(call) === 'reset') return call.words.some((word) => isOneOf(word, '--hard|--merge|--keep'));
  const keepsFiles = call.words.some((word) => isOneOf(word, '-b|-B|-c|list|show|drop|--staged'));
  return isOneOf(gitVerb(call), 'stash|checkout|switch|restore|revert') && !keepsFiles;
}

/** An agent goes back to the main branch once its work is merged, and still reports the runs of that work. */
export function returnsToTrunk(call: Call): boolean {
  const operands = call.words.slice(2).filter((word) => word !== '-q');
  return isOneOf(gitVerb(call), 'checkout|switch') && isOneOf(operands.join(), 'main|master');
}

/** A command that stashes the changes and brings them back leaves the code as it was. */
export function restoresStash(calls: readonly Call[]): boolean {
  const swaps = calls.filter(swapsCode);
  if (swaps.length !== 2 || swaps.some((call) => gitVerb(call) !== 'stash')) return false;
  const [firstPops, secondPops] = swaps.map(({ words }) => words.includes('pop'));
  return firstPops === false && secondPops === true;
}
