import { expect, test } from 'vitest';
import { githubReport } from './github.ts';
import { finding, result, run } from './test-support/runs.ts';

test('errors come before warnings, and known findings are not annotated', () => {
  const findings = [
    finding({ level: 'warn', file: undefined, message: 'Careful.' }),
    finding({ level: 'info', ratchet: 'known' }),
    finding({ advice: 'Mend it.' }),
  ];
  expect(githubReport(run([result('docex:a.md', findings)])).split('\n')).toEqual([
    '::error file=a.md,line=3,title=rule (docex%3Aa.md)::It broke.%0AMend it.',
    '::warning title=rule (docex%3Aa.md)::Careful.',
    '::notice title=verigraph::Failed: 1 check (1 failed). No example was run',
    '',
  ]);
});

test('a file name cannot add a property or end the command', () => {
  const odd = finding({ file: 'a,line=9::b%0A\n.md', message: '100%\n::error::x' });
  expect(githubReport(run([result('docex:a', [odd])])).split('\n')[0]).toBe(
    '::error file=a%2Cline=9%3A%3Ab%250A%0A.md,line=3,title=rule (docex%3Aa)::100%25%0A::error::x',
  );
});

test('a flood of findings is cut, and counted', () => {
  const report = githubReport(run([result('doctor:2', Array(70).fill(finding()))]));
  expect(report.match(/^::error /gm)).toHaveLength(10);
  expect(report).toContain('60 more findings are not annotated');
});
