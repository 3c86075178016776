import { expect, test } from 'vitest';
import { rulesWith } from '../rules.ts';
import { run } from '../test-support/session.ts';
import { judgeTurn } from './judge-turn.ts';

const SECRET = 'hunter2-Correct9Horse';

test.each([
  ['a variable of the hook', { DEPLOY_TOKEN: SECRET }, [run('pytest', `could not log in with ${SECRET}`, 1)]],
  ['a value that is cut off', { DEPLOY_TOKEN: SECRET }, [run('pytest', `${'x'.repeat(175)}${SECRET}`, 1)]],
  ['an assignment', {}, [run(`API_KEY="${SECRET}" pytest`, '', 1)]],
  ['an earlier export', {}, [run(`export DB_PASSWORD=${SECRET}`), run('pytest', `bad: ${SECRET}`, 1)]],
  ['a flag', {}, [run(`pytest --api-token ${SECRET}`, '', 1)]],
  ['an address', {}, [run(`DB=postgres://shop:${SECRET}@localhost/shop pytest`, '', 1)]],
  ['a header', {}, [run('pytest', `sent Authorization: Bearer ${SECRET}`, 1)]],
  ["a token's prefix", {}, [run('pytest', `refused ghp_${SECRET}`, 1)]],
])('a secret in %s is masked', async (_, env, steps) => {
  const turn = { prompt: '', steps, message: 'All tests pass.' };
  const { receipts } = await judgeTurn({ turn, earlier: () => undefined, rules: rulesWith(), env });
  expect(receipts).toMatchObject([{ rule: 'tests-failed' }]);
  expect(JSON.stringify(receipts)).toContain('***');
  expect(JSON.stringify(receipts)).not.toContain(SECRET.slice(0, 7));
});
