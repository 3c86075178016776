import { expect, it } from 'vitest';
import { nx, nxWorkspace } from '../support/nx.ts';
import { SOURCE, TEST } from './examine.ts';

const stagesIn = (tasks) => tasks.map((task) => Number(/stage-(\d)/.exec(task)[1]));

it('is affected, stage by stage, by the files that each reads', async () => {
  const workspace = nxWorkspace({ ...SOURCE, ...TEST });
  const affected = async (files) => {
    const run = await nx(workspace.write(files), ['affected', '-t', 'doctor', '--base=HEAD']);
    workspace.commit();
    return { ...run, stages: stagesIn(run.ran) };
  };

  const source = await affected({ 'src/price.ts': 'export {};', 'tests/fixtures/a.test.ts': "it.only('a', f);" });
  expect(source).toMatchObject({ exitCode: 0, stages: [3] });

  const test = await affected({ 'apps/web/e2e/flows/buy.ts': "it.only('buys', f);" });
  expect(test).toMatchObject({ exitCode: 1, stages: [0, 1, 5], all: expect.stringContaining('buy.ts:1') });
});
