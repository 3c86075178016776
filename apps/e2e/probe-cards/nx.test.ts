import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { nx, nxWorkspace } from '../support/nx.ts';
import { needProgram } from '../../../libs/test-support/programs.ts';
import { CARD, TOYS } from './support.ts';

const PROBE = ['run-many', '-t', 'probe'];
const task = (card) => `verigraph:probe:probes/${card}.yaml:probe`;

test('under Nx a card is cached until its toy or the trust in it changes', async (context) => {
  needProgram(context, 'bwrap');
  const host = nxWorkspace({
    ...TOYS,
    'probes/both.yaml': stringify(CARD),
    'probes/loop.yaml': stringify({ ...CARD, id: 'loop', verify: [CARD.verify[0]] }),
  });
  const all = [task('both'), task('loop')];
  expect(await nx(host, PROBE)).toMatchObject({ exitCode: 0, ran: all });
  expect(await nx(host, PROBE, { env: { VERIGRAPH_UNTRUSTED: '1' } })).toMatchObject({ exitCode: 0, ran: all });

  host.write({ 'toys/grep.sh': 'exit 0' });
  expect(await nx(host, PROBE)).toMatchObject({ exitCode: 1, ran: [task('both')], cached: [task('loop')] });
  const affected = await nx(host, ['affected', '-t', 'probe', '--base=main']);
  expect(affected).toMatchObject({ exitCode: 1, ran: [task('both')], cached: [] });
});
