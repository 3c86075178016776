import { expect, test } from 'vitest';
import { finding } from './rules.ts';

test.each([
  ['real-clock', 'tests/clock.test.ts', 'vitest.dev'],
  ['real-clock', 'tests/test_clock.py', 'docs.python.org'],
  ['no-boundary', 'go.mod', 'go.dev'],
  ['no-check-command', 'Makefile', 'gnu.org'],
  ['go-nolint', 'main.go', 'golangci-lint.run'],
])('the advice for %s in %s links to %s', (rule, file, site) => {
  expect(finding(rule, 'A fault.', { file }).advice).toContain(site);
});
