import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { REPORT_FORMATS, render } from './formats.ts';
import { SEEDED, awkwardText, finding, result, run, runWith } from './test-support/runs.ts';

describe.for(REPORT_FORMATS)('%s', (format) => {
  const notRun = [{ check: 'docex:b.md', reason: 'it has no stored result' }];

  test('calls a run partial only when it is', async () => {
    const passed = [result('docex:a.md')];
    expect(await render(run(passed, { notRun }), format)).toMatch(/(Partial: 2 checks|"partial"|<h1>Partial)/);
    expect(await render(run(passed), format)).not.toMatch(/(Partial|"partial")/);
  });

  test('says what a failing run left out', async () => {
    expect(await render(run([result('docex:a.md', [finding()])], { notRun }), format)).toMatch(
      /1 not run|"notRun": \[\n/,
    );
  });

  test('does not call a run partial for the checks that a change did not affect', async () => {
    const report = await render(run([result('docex:a.md')], { notAffected: ['docex:b.md'] }), format);
    expect(report).toMatch(/1 not affected|"notAffected": \[\n/);
    expect(report).not.toMatch(/(Partial|"partial")/);
  });

  test('lists a waiver, with its reason, before any error', async () => {
    const waived = finding({ level: 'info', message: 'A test changed.', waiver: 'The price went up.' });
    const report = await render(run([result('docex:a.md', [finding()]), result('review:change', [waived])]), format);
    expect(report).toMatch(/The price went up\.[^]*It broke\./);
  });

  test('never calls an empty run passed', async () => {
    for (const results of [[], [result('docex:a.md', [], { status: 'empty', empty: 'No fences.' })]])
      expect(await render(run(results), format)).toMatch(/Nothing was checked|"nothing-checked"/);
  });

  test("gives a CI runner or a terminal no command from users' text", async () => {
    const commandsIn = (report) => report.split(/[\r\n]/).filter((line) => /^\s*::|##\[/.test(line)).length;
    const own = commandsIn(await render(runWith('word'), format));
    await fc.assert(
      fc.asyncProperty(awkwardText, async (text) => {
        const report = await render(runWith(text), format);
        expect(commandsIn(report)).toBe(own);
        expect(report).not.toContain('\u001B');
      }),
      SEEDED,
    );
  });
});

test('an unknown format is refused with the list of formats', async () => {
  await expect(render(run([]), 'toString')).rejects.toMatchObject({
    place: { advice: expect.stringContaining('sarif') },
  });
});

describe.for(['comment', 'markdown', 'html'])('a review in %s', (format) => {
  const edit = { expected: 'toBe(1)', actual: 'toBe(2)', isEdit: true };
  const review = (fields) =>
    render(run([result('review:change', [finding({ ...edit, ...fields })], { details: { base: 'main' } })]), format);

  test('says how to waive an error, and only while one stands', async () => {
    expect(await review()).toContain('verigraph review accept --base main');
    expect(await review({ level: 'info', waiver: 'The price changed.' })).not.toContain('review accept');
  });

  test('calls the sides of its diff before and after', async () => {
    expect(await review()).toMatch(/[-−] before.*\+ after/);
  });
});
