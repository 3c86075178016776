import fc from 'fast-check';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import {
  MARKUP_PIECES,
  SEEDED,
  awkwardText,
  finding,
  result,
  run,
  runWith,
} from '../../../libs/report/test-support/runs.ts';
import { renderReport } from '../../api/report.ts';
import { folder } from '../../../libs/test-support/folder.ts';
import { needProgram } from '../../../libs/test-support/programs.ts';

let browser;
afterAll(() => browser?.close());

/** Opens the report from a file, offline. `troubles` gathers errors, dialogs and requests for anything else. */
async function open(context, shown, options = {}) {
  browser ??= await chromium.launch({ executablePath: needProgram(context, 'chromium') });
  const page = await browser.newPage({ offline: true, ...options });
  onTestFinished(() => page.close());
  const url = pathToFileURL(folder({ 'r.html': await renderReport(shown, 'html') }).path('r.html')).href;
  const troubles = [];
  for (const event of ['pageerror', 'console', 'dialog']) page.on(event, (cause) => troubles.push(cause));
  page.on('request', (request) => request.url() !== url && troubles.push(request.url()));
  await page.goto(url);
  return { page, troubles, visible: (selector) => page.locator(`${selector}:visible`).allInnerTexts() };
}

const stage = (number, findings = []) =>
  result(`doctor:${number}`, findings, {
    tables: [{ title: 'Stages', layout: 'ladder', columns: ['Stage'], rows: [{ cells: [`${number}`] }] }],
    fixed: number === 0 ? [{ rule: 'old', file: 'gone.ts', content: 'Paid off.' }] : [],
  });
const known = (line) => finding({ file: 'old.ts', line, level: 'info', ratchet: 'known' });
const criteria = Array.from({ length: 30 }, (_, n) => ({ level: n === 29 ? 'error' : 'ok', cells: [`AC-${n}`] }));
const MIXED = run([
  stage(0),
  stage(1, [finding({ file: 'new.ts', ratchet: 'new' }), ...Array.from({ length: 15 }, (_, n) => known(n + 1))]),
  stage(2),
  result('docex:a.md', [finding({ expected: 'same\nold', actual: 'same\nnew' })]),
  result('gate:all', [], { tables: [{ title: 'Criteria', columns: ['Id'], rows: criteria }] }),
]);

test('shows the verdict, the ladder, the diff and the failing rows first, and loads nothing', async (context) => {
  const { page, troubles, visible } = await open(context, MIXED);
  expect(await visible('h1')).toEqual(['Failed']);
  expect(await visible('header dd')).toEqual(['2', '0', '15', '1']);
  expect(await visible('.ladder .beyond h3')).toEqual([expect.stringMatching(/Stage 2\s*not reached/)]);
  expect(await visible('pre .removed')).toEqual(['-old']);
  expect(await visible('pre .added')).toEqual(['+new']);
  expect(await page.locator('section', { hasText: 'Criteria' }).locator('tbody tr').first().innerText()).toContain(
    'AC-29',
  );
  expect(troubles).toEqual([]);
});

test('filters findings by standing, kind and words', async (context) => {
  const { page, visible } = await open(context, MIXED);
  const places = () => visible('.place');
  expect(await places()).toHaveLength(8);
  await page.getByRole('button', { name: 'Show all 18' }).click();
  expect(await places()).toHaveLength(18);

  await page.getByRole('radio', { name: 'New' }).check();
  expect(await places()).toEqual(['new.ts:3']);
  await page.keyboard.press('ArrowRight');
  expect(await places()).toEqual(['a.md:3']);
  await page.getByRole('radio', { name: 'Fixed' }).check();
  expect(await places()).toEqual(['gone.ts']);
  await page.getByRole('radio', { name: 'Known' }).check();
  await page.getByLabel('Search findings').fill('OLD.ts:12');
  expect(await places()).toEqual(['old.ts:12']);
  await page.getByLabel('Kind').selectOption('docex');
  expect(await places()).toEqual([]);
  expect(await visible('.none')).toEqual(['Nothing matches.']);
});

test('reads in full where scripts are blocked, with no dead controls', async (context) => {
  const { visible } = await open(context, MIXED, { javaScriptEnabled: false });
  expect(await visible('.place')).toHaveLength(18);
  expect(await visible(':is(input, select, button)')).toEqual([]);
});

test('a partial run says so at the top and on the tables that it leaves short', async (context) => {
  const { visible } = await open(context, run([stage(0)], { notRun: [{ check: 'doctor:1', reason: 'it is stale' }] }));
  expect(await visible('h1')).toEqual(['Partial']);
  expect(await visible('h2 .tag')).toEqual([expect.stringContaining('partial')]);
  expect(await visible('#checks tbody tr')).toContainEqual(expect.stringMatching(/doctor:1\s+not run\s+it is stale/));
});

test('fits a phone, even with long words', async (context) => {
  const { page } = await open(context, runWith('long'.repeat(60)), { viewport: { width: 375, height: 700 } });
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(375);
});

test("users' text stays text", async (context) => {
  const text = MARKUP_PIECES.slice(0, 14).join(' ');
  const { page, troubles, visible } = await open(context, runWith(text));
  expect(await visible('.message')).toEqual(Array(5).fill(text));
  expect(troubles).toEqual([]);

  const shapeOf = async (shown) =>
    page.evaluate(
      (html) =>
        [...new DOMParser().parseFromString(html, 'text/html').querySelectorAll(':not(pre *, .advice code)')]
          .map((element) => element.tagName + element.getAttributeNames())
          .join(),
      await renderReport(runWith(`${shown}.\n${shown}.`), 'html'),
    );
  const plain = await shapeOf('word');
  await fc.assert(
    fc.asyncProperty(awkwardText, async (shown) => (await shapeOf(shown)) === plain),
    { ...SEEDED, numRuns: 60 },
  );
});
