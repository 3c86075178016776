import { isLockfile } from '../../../repo/packages/manifests.ts';
import { gitVerb, type Call } from '../commands/calls.ts';
import { isOneOf } from '../one-of.ts';
import type { Turn } from '../turn.ts';

/** True for a git command that may put other code in the working tree. */
export function swapsCode(call: Call): boolean {
  if (gitVerb(call) === 'reset') return call.words.some((word) => isOneOf(word, '--hard|--merge|--keep'));
  const keepsFiles = call.words.some((word) => isOneOf(word, '-b|-B|-c|list|show|drop|--staged'));
  return isOneOf(gitVerb(call), 'stash|checkout|switch|restore|revert') && !keepsFiles && !restoresOnlyLockfiles(call);
}

function restoresOnlyLockfiles(call: Call): boolean {
  const operands = operandsOf(call);
  return isOneOf(gitVerb(call), 'checkout|restore') && operands.length > 0 && operands.every(isLockfile);
}

function operandsOf({ words }: Call): string[] {
  return words.slice(2).filter((word) => !word.startsWith('-'));
}

/** An agent moves to another branch once its work is committed, and still reports the runs of that work. */
export function switchesBranch(call: Call, { steps }: Turn): boolean {
  const [name = '', ...others] = operandsOf(call);
  // In `git checkout src`, the name is a folder if the turn has edited a file in a folder of that name.
  const isFolder = steps.some((step) => step.kind === 'edit' && `/${step.path}`.includes(`/${name}/`));
  const mayBePath = isFolder || call.words.includes('--') || others.length > 0 || /^\.|\/$|\.[a-z]+$|\*/.test(name);
  return gitVerb(call) === 'switch' || (gitVerb(call) === 'checkout' && !mayBePath);
}

/** A command that stashes the changes and brings them back leaves the code as it was. */
export function restoresStash(calls: readonly Call[]): boolean {
  const swaps = calls.filter(swapsCode);
  if (swaps.length !== 2 || swaps.some((call) => gitVerb(call) !== 'stash')) return false;
  const [firstPops, secondPops] = swaps.map(({ words }) => words.includes('pop'));
  return firstPops === false && secondPops === true;
}
