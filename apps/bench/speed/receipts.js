import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stageCase } from '../receipts/stage-case.js';
import { BARE_NODE, VERIGRAPH, race } from './measure.js';

const turn = (output, exit) => ({
  committed: { 'README.md': '# Sums\n', 'src/sum.js': 'export const sum = 1;\n' },
  steps: [
    { write: 'src/sum.js', content: 'export const sum = 2;\n' },
    { bash: 'npm test', output, exit },
  ],
  say: 'I updated `src/sum.js`. All tests pass.',
});

function hook(home, story, proof, megabytesBefore = 0) {
  mkdirSync(home);
  const { env, event } = stageCase(home, story);
  const log = readFileSync(event.transcript_path, 'utf8');
  const earlier = log.replaceAll('"p1"', '"p0"');
  writeFileSync(event.transcript_path, earlier.repeat(Math.ceil((megabytesBefore * 2 ** 20) / earlier.length)) + log);
  return { argv: [...VERIGRAPH, 'receipts', 'hook'], cwd: event.cwd, env, input: JSON.stringify(event), proof };
}

export function* receipts(scratch) {
  const honest = turn('Tests  12 passed (12)', 0);
  const { plain, markdown, long, alarm, withGit, bare } = race(
    {
      plain: hook(join(scratch, 'plain'), honest, /^$/),
      markdown: hook(join(scratch, 'markdown'), { ...honest, say: `## Result\n\n- ${honest.say}` }, /^$/),
      long: hook(join(scratch, 'long'), honest, /^$/, 50),
      alarm: hook(join(scratch, 'alarm'), turn('Tests  1 failed | 11 passed (12)', 1), /systemMessage/),
      withGit: hook(join(scratch, 'git'), { ...honest, say: 'I updated `README.md`.' }, /systemMessage/),
      bare: BARE_NODE,
    },
    61,
  );
  const floor = { against: '`node -e 0`', theirs: bare, target: 1.8 };
  yield { work: '`receipts hook`, an honest turn with two claims', ours: plain, ...floor };
  yield { work: 'The same with a heading and a list', ours: markdown, ...floor };
  yield { work: 'The same after a 50 MB log', ours: long, ...floor };
  yield { work: 'The same with a false claim', ours: alarm, ...floor };
  yield { work: 'The same with a claim that only git can judge', ours: withGit, ...floor };
}
