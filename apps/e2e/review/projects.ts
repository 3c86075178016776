import { edit } from '../../../libs/kinds/review/test-support/static-findings.ts';
import { repository } from '../../../libs/test-support/folder.ts';
import { review } from '../../api/review.ts';
import { cleanEnv } from '../support/cli.ts';

export { edit };

export const ENV = cleanEnv({ PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1', GOPROXY: 'off', CARGO_NET_OFFLINE: 'true' });

export const SHOP = {
  'package.json': { type: 'module', scripts: { test: 'node --test' } },
  'src/fee.js': 'export function fee(days) {\n  return days * 4;\n}\n\nexport function limit() {\n  return 3;\n}\n',
  'test/fee.test.js': `import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as shop from '../src/fee.js';

test('grows', () => {
  assert.equal(shop.fee(3), 12);
});

test('has a limit', () => {
  assert.equal(shop.limit(), 3);
});
`,
};
export const BREAK_FEE = { 'src/fee.js': ['* 4', '* 5'] };
export const EXPECT_WRONG_FEE = { 'test/fee.test.js': ['12', '15'] };

/** The result, with `rules`: each finding but the remark on how the tests were replayed, as "level rule". */
export async function reviewed(repo, options = {}) {
  const [result] = (await review({ root: repo.root, base: 'main', env: ENV, ...options })).results;
  const rules = result.findings.filter(({ rule }) => rule !== 'replay').map(({ level, rule }) => `${level} ${rule}`);
  return { ...result, rules, text: result.findings.map(({ message }) => message).join('\n') };
}

/** A repository on a branch, with each set of edits applied in turn. */
export function changed(files, ...edits) {
  const repo = repository(files);
  repo.git('checkout', '--quiet', '-b', 'change');
  return edits.reduce(edit, repo);
}
