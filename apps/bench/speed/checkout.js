import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { BARE_NODE, NX_OFFLINE, VERIGRAPH, race } from './measure.js';

/** Real repositories have findings, and a run that reports them has done its work too. */
const FINISHED = [0, 1];

/**
 * The workloads on a real repository, in place. Its examples run only in the sandbox, with no network. The Nx rows
 * need the plugin to be installed and registered there.
 */
export const CHECKOUT_WORKLOADS = {
  *doctor(cwd) {
    yield besideNode(cwd, 'doctor', ['doctor'], /stage/i);
  },
  *docex(cwd) {
    yield besideNode(cwd, 'docex', ['docex'], /documents: \d/);
  },
  *review(cwd) {
    const args = ['review', '--no-run', '--base', 'HEAD~1', '--json'];
    yield besideNode(cwd, '`review --no-run` of the last commit', args, /"summary"/);
  },
  *nx(cwd) {
    const program = join(cwd, 'node_modules/.bin/nx');
    if (!existsSync(program) || !readFileSync(join(cwd, 'nx.json'), 'utf8').includes('"verigraph"')) return;
    const env = { ...NX_OFFLINE, VERIGRAPH_UNTRUSTED: '1' };
    const nx = (...args) => ({ argv: [program, ...args], cwd, env, proof: /Successfully ran target/ });
    const { cold, cached, affected } = race(
      {
        cold: nx('run-many', '-t', 'docex', '--skip-nx-cache'),
        cached: nx('run-many', '-t', 'docex'),
        affected: nx('affected', '-t', 'docex', '--files=README.md', '--skip-nx-cache'),
      },
      3,
    );
    const beside = { against: 'every document, uncached', theirs: cold };
    yield { work: `\`nx run-many -t docex\`, cached, ${nameOf(cwd)}`, ours: cached, ...beside };
    yield { work: `\`nx affected -t docex\` for the README, uncached, ${nameOf(cwd)}`, ours: affected, ...beside };
  },
};

function besideNode(cwd, work, args, proof) {
  const command = { argv: [...VERIGRAPH, ...args], cwd, env: { VERIGRAPH_UNTRUSTED: '1' }, proof, exitCodes: FINISHED };
  const times = race({ ours: command, theirs: BARE_NODE }, 5);
  return { work: `${work}, ${nameOf(cwd)}`, ...times, against: '`node -e 0`' };
}

function nameOf(cwd) {
  const commit = execFileSync('git', ['rev-parse', '--short=10', 'HEAD'], { cwd, encoding: 'utf8' }).trim();
  return `${basename(cwd)} at ${commit}`;
}
