import fc from 'fast-check';
import { expect, test } from 'vitest';
import { folder } from '../../../test-support/folder.ts';
import { readRecords, recordsBackwards } from './log-file.ts';
import { turnsBackwards } from './turns.ts';

test('reading backwards gives the same records, wherever the chunks are cut', () => {
  const files = folder();
  const record = fc
    .tuple(fc.string({ unit: 'grapheme' }), fc.nat(9000))
    .map(([text, times]) => ({ text: text.repeat(times) }));
  const property = fc.property(
    fc.array(record, { minLength: 1 }),
    fc.constantFrom('\n', '\r\n', '\n\n'),
    (records, end) => {
      const path = files
        .write({ 'log.jsonl': records.map((value) => JSON.stringify(value)).join(end) })
        .path('log.jsonl');
      expect([...recordsBackwards(path)].map(({ value }) => value).reverse()).toEqual(records);
      expect(readRecords(path).map(({ value }) => value)).toEqual(records);
    },
  );
  fc.assert(property, { seed: 6, numRuns: 20 });
});

test('records of any shape become turns of the neutral model', () => {
  const key = fc.constantFrom(
    ...'type role message content payload info parts name input state tool text output'.split(' '),
  );
  const word = fc.constantFrom(
    ...'user assistant tool_use tool_result Bash Edit tool text function_call event_msg'.split(' '),
  );
  const value = fc.anything({ key, values: [word, fc.constant(null), fc.nat(2)], maxDepth: 4, maxKeys: 6 });
  const start = fc.constantFrom(
    { type: 'event_msg' },
    { info: { role: 'user' }, parts: [] },
    { type: 'user', message: { content: '' } },
    { role: 'user', message: { content: '' } },
  );
  const property = fc.property(start, fc.array(value), (last, values) => {
    const turns = [...turnsBackwards([last, ...values].map((item) => ({ value: item })))];
    expect(turns.length).toBeGreaterThan(0);
    for (const { message, prompt } of turns) expect([typeof message, typeof prompt]).toEqual(['string', 'string']);
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});
