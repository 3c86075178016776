import { expect, test } from 'vitest';
import { nx, nxWorkspace } from '../support/nx.ts';
import { edit } from './projects.ts';

const TASK = 'verigraph:review:change:review';

test('the Nx target is cached until the merge base moves', async () => {
  const host = nxWorkspace({
    'verigraph.json': { review: { inputs: [] } },
    'tsconfig.json': '{ "compilerOptions": { "strict": true } }',
  });
  host.git('checkout', '--quiet', '-b', 'change');
  edit(host, { 'tsconfig.json': ['true', 'false'] })
    .commit()
    .git('branch', '--force', 'main');
  const review = () => nx(host, ['run-many', '-t', 'review']);
  expect(await review()).toMatchObject({ exitCode: 0, ran: [TASK] });
  expect(await review()).toMatchObject({ exitCode: 0, cached: [TASK] });

  host.git('branch', '--force', 'main', 'HEAD~');
  expect(await review()).toMatchObject({ exitCode: 1, ran: [TASK], all: expect.stringContaining('types-loosened') });
});
