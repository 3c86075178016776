// `node apps/bench/ratchet/replay.js REPOSITORY [COUNT]`: judges each of the last commits against a baseline taken at its
// parent, and prints the new findings of those that fail, for a reader to tell real debt from false alarms.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { initBaseline, verify } from 'verigraph';

const [repository, count = '100'] = process.argv.slice(2);
if (!repository) {
  console.error('Give the path of a git repository, and optionally the number of commits.');
  process.exit(2);
}

const root = mkdtempSync(join(realpathSync(tmpdir()), 'verigraph-replay-'));
const git = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8' }).trim();
// These are other people's repositories, so any example runs in the sandbox, with no network.
const options = { root, jobs: 0, env: { ...process.env, VERIGRAPH_UNTRUSTED: '1' } };

async function newFindingsOf(commit) {
  git('checkout', '--quiet', '--force', `${commit}^`);
  rmSync(join(root, '.verigraph'), { recursive: true, force: true });
  const { changed, summary } = await initBaseline(options);
  if (changed.length === 0) throw new Error(`${commit}: ${summary}`);
  git('checkout', '--quiet', '--force', commit);
  const { results } = await verify(options);
  return results.flatMap(({ findings }) => findings.filter(({ ratchet }) => ratchet === 'new'));
}

try {
  git('clone', '--quiet', '--shared', '--no-checkout', resolve(repository), '.');
  const commits = git('rev-list', '--first-parent', '--min-parents=1', `--max-count=${count}`, 'HEAD').split('\n');
  let red = 0;
  for (const commit of commits) {
    const findings = await newFindingsOf(commit);
    if (findings.length === 0) continue;
    red += 1;
    console.log(git('log', '-1', '--format=%h %s', commit));
    for (const { file, line, rule, content } of findings)
      console.log(`  ${file}:${line ?? 1} ${rule} ${JSON.stringify(content)}`);
  }
  console.log(`${red} of the ${commits.length} commits up to ${commits[0].slice(0, 10)} add a finding.`);
} finally {
  rmSync(root, { recursive: true, force: true });
}
