import { judgeTurn } from '../judge/judge-turn.ts';
import { rulesWith } from '../rules.ts';

const rules = rulesWith();

export const edit = (path = 'src/price.ts', before = 'a', after = 'b') => ({ kind: 'edit', path, before, after });
export const run = (command, output = '', exit = 0) => ({ kind: 'command', command, output, exit });

export const GREEN = ' Test Files  3 passed (3)\n      Tests  17 passed (17)';
export const RED = ' FAIL  test/price.test.ts > rounds\n      Tests  1 failed | 16 passed (17)';

/** The rules that a message breaks. With `folder`, the repository is consulted too. */
export async function alarms(message, steps = [], { earlier = [], folder, prompt = '' } = {}) {
  const turnOf = (turnSteps) => turnSteps && { cwd: folder?.root, prompt, steps: turnSteps, message };
  const { receipts } = await judgeTurn({
    turn: turnOf(steps),
    earlier: (distance) => turnOf(earlier[distance - 1]),
    rules,
    checkout: folder && { folder: folder.root, storedResults: () => Promise.reject(new Error('not stored')) },
  });
  return receipts.map(({ rule }) => rule);
}
