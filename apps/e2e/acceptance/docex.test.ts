import { expect, test } from 'vitest';
import { verigraph, verigraphJson } from '../support/cli.ts';
import { folder } from '../../../libs/test-support/folder.ts';

const fence = (info, body) => `\`\`\`${info}\n${body}\n\`\`\`\n\n`;
const example = (output) => fence('bash runnable', 'echo $((2 + 3))') + fence('text output', output);
const run = (text) => verigraph(folder({ 'a.md': text }), ['docex', 'a.md']);

test('ST-DOCEX-01 an example that prints what it says passes', async () => {
  expect((await run(example('5'))).exitCode).toBe(0);
});

test('ST-DOCEX-02 wrong output fails, with both texts', async () => {
  const { exitCode, json } = await verigraphJson(folder({ 'a.md': example('6') }), ['docex', 'a.md']);
  expect(exitCode).toBe(1);
  expect(json.results).toMatchObject([
    { file: 'a.md', expected: expect.stringMatching(/^6/), actual: expect.stringMatching(/^5/) },
  ]);
});

test('ST-DOCEX-03 a fence with no label is refused', async () => {
  const { exitCode, all } = await run(example('5') + fence('bash', 'true'));
  expect([exitCode, all]).toEqual([2, expect.stringContaining('a.md:9')]);
});
