// Reviews a repository's last merged commits, each against its first parent, and counts what review finds.
// Usage: node apps/bench/review/merged-commits.js CLONE [--count 200] [--skip 0] [--from HEAD] [--replay] [--warnings]
// With --replay it checks each commit out and runs the tests, so give it a clone of its own with the packages installed.
// --edits-only then replays only the commits that change or remove a line of a test.
import { execFileSync } from 'node:child_process';
import { basename, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { review, reviewDifference } from '../../../dist/index.js';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    count: { type: 'string', default: '200' },
    skip: { type: 'string', default: '0' },
    from: { type: 'string', default: 'origin/HEAD' },
    replay: { type: 'boolean' },
    'edits-only': { type: 'boolean' },
    warnings: { type: 'boolean' },
  },
});
const root = resolve(positionals[0] ?? '.');
const git = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8' }).trim();
const log = [
  'log',
  '--first-parent',
  '--min-parents=1',
  '--format=%h %s',
  `--max-count=${flags.count}`,
  `--skip=${flags.skip}`,
];
const commits = git(...log, flags.from, '--').split('\n');

/** True when the commit changes or removes a line of a test. One that only adds lines still holds the base's tests. */
function editsTests(commit) {
  return /^\d+\t[1-9]/m.test(git('diff', '--numstat', `${commit}^`, commit, '--', '*test*'));
}

async function findingsOf(commit) {
  if (!flags.replay || (flags['edits-only'] && !editsTests(commit)))
    return reviewDifference({ root, from: `${commit}^`, to: commit });
  git('checkout', '--quiet', '--detach', commit);
  return (await review({ root, base: `${commit}^` })).results[0].findings;
}

const commitsByRule = new Map();
let failed = 0;
for (const line of commits) {
  const findings = await findingsOf(line.split(' ', 1)[0]);
  for (const rule of new Set(findings.map(({ level, rule }) => `${level} ${rule}`)))
    commitsByRule.set(rule, (commitsByRule.get(rule) ?? 0) + 1);
  if (findings.some(({ level }) => level === 'error')) failed += 1;
  const shown = findings.filter(({ level }) => level === 'error' || (flags.warnings && level === 'warn'));
  if (shown.length > 0) console.log(line);
  for (const { level, rule, file, message } of shown.slice(0, 5))
    console.log(`  ${level} ${rule} ${file ?? ''}: ${message.split('\n', 1)[0]}`);
}
console.log(`\n${basename(root)}: ${failed} of ${commits.length} commits fail.`);
for (const [rule, count] of [...commitsByRule].sort()) console.log(`  ${String(count).padStart(4)}  ${rule}`);
