import { expect, it } from 'vitest';
import { TEST, manifest, verdictOf, workflow } from './examine.ts';

const ZONE = manifest({ test: 'TZ=UTC vitest run' });
const verdict = (files) => verdictOf('determinism', files);
const go = (body, imports = '') =>
  `package a\nimport ("testing"; ${imports})\nfunc TestA(t *testing.T) {\n${body}\n}\n`;

it.each([
  ['await page.waitForTimeout(500);', 'fixed-wait'],
  ['const PAUSE = 2 * 1_000; await sleep(PAUSE);', 'fixed-wait'],
  ['await new Promise((resolve) => setTimeout(resolve, 250));', 'fixed-wait'],
  ["import { setTimeout } from 'node:timers/promises'; await setTimeout(250);", 'fixed-wait'],
  ["cy.get('a').click(); cy.wait(1000); cy.wait('@save');", 'fixed-wait'],
  ['await sleep(10); await new Promise((resolve) => setTimeout(resolve, 0)); test.setTimeout(5000);', 'ok'],
  ['await new Promise((_, reject) => setTimeout(reject, 5000));', 'ok'],
  ["it('a', () => { return new Promise((done) => setTimeout(done, 250)); });", 'fixed-wait'],
  ['await page.clock.install(); await page.waitForTimeout(500);', 'fixed-wait'],
  ["import { v4 } from 'uuid'; v4();", 'unseeded-random'],
  ["await axios({ url: 'https://example.com' });", 'network-call'],
  ['while (!ready()) await sleep(100);', 'ok'],
  ['vi.useFakeTimers(); const done = sleep(500); Date.now();', 'ok'],
  ['const a = Date.now().toString(), b = new Date();', 'real-clock real-clock'],
  ["new Date('2020-01-01'); new Date(0); // Date.now()", 'ok'],
  ["vi.spyOn(Date, 'now').mockReturnValue(1); Date.now();", 'ok'],
  ['Math.random(); uuid();', 'unseeded-random unseeded-random'],
  ["jest.spyOn(Math, 'random').mockReturnValue(0); Math.random(); z.string().uuid();", 'ok'],
  ["await fetch('https://api.example.com/a');", 'network-call'],
  ["const BASE = 'https://api.example.com'; await fetch(`${BASE}/a/${id}`);", 'network-call'],
  ["import axios from 'axios'; const responses = await axios.get('https://example.com');", 'network-call'],
  ["const { get } = require('node:https'); get('https://example.com');", 'network-call'],
  ["prefetch('https://example.com'); app.fetch('https://example.com'); 'fetch(\"https://example.com\")';", 'ok'],
  [
    "fetch('http://localhost:3000'); fetch(`http://127.0.0.1:${port}`); fetch('http://[::1]/'); f('https://a.b');",
    'ok',
  ],
  ['fetch(server.url); fetch(`https://${host}/a`); fetch("/a");', 'ok'],
  ["vi.stubGlobal('fetch', vi.fn()); fetch('https://example.com');", 'ok'],
  ["global.fetch = fake; fetch('https://example.com');", 'ok'],
])('JavaScript: %s', async (text, expected) => {
  expect(await verdict({ ...ZONE, 'a.test.ts': text })).toBe(expected);
});

it.each([
  ['test_a.py', 'from time import sleep\nsleep(0.5)', 'fixed-wait'],
  ['test_a.py', 'import time\nwhile busy():\n    time.sleep(1)\n# time.sleep(1)\ntime.sleep(0)', 'ok'],
  [
    'test_a.py',
    'from datetime import datetime\nimport time, uuid\ndatetime.now().year\ntime.time()\nuuid.uuid4()',
    'real-clock real-clock unseeded-random',
  ],
  [
    'test_a.py',
    'from freezegun import freeze_time\nimport random\nrandom.seed(1)\nrandom.random()\ndatetime.now()',
    'ok',
  ],
  ['test_a.py', 'import requests\nresponses = requests.get("https://example.com")', 'network-call'],
  ['test_a.py', 'requests.get("https://example.com")', 'network-call'],
  ['test_a.py', 'import requests, responses\nrequests.get("https://example.com")', 'ok'],
  [
    'a_test.go',
    go('time.Sleep(time.Second)\ntime.Now()\nrand.Intn(2)', '"math/rand"'),
    'fixed-wait real-clock unseeded-random',
  ],
  [
    'a_test.go',
    go('for !done() { time.Sleep(1) }\nrand.New(rand.NewSource(1)).Intn(2)\nhttp.Get(server.URL)', '"math/rand"'),
    'ok',
  ],
  [
    'test_a.py',
    'PAUSE = 2\nURL = "https://example.com"\ntime.sleep(PAUSE)\nrequests.get(URL)',
    'fixed-wait network-call',
  ],
  [
    'tests/a.rs',
    'use std::thread::sleep;\nfn a() { sleep(D); reqwest::Client::new().get("https://example.com"); }',
    'fixed-wait network-call',
  ],
  ['a_test.go', go('http.Get("https://example.com")'), 'network-call'],
  [
    'src/a.rs',
    'fn a() { Instant::now(); }\n#[test]\nfn b() { std::thread::sleep(D); rand::random::<u8>(); }',
    'fixed-wait unseeded-random',
  ],
])('%s: %s', async (name, text, expected) => {
  expect(await verdict({ ...ZONE, [name]: text })).toBe(expected);
});

const REQUEST = { 'a.test.ts': "fetch('https://example.com');" };

it.each([
  [{ ...REQUEST, 'web/package.json': { devDependencies: { msw: '2' } } }, 'ok'],
  [{ ...REQUEST, 'web/package.json': { devDependencies: { 'jasmine-ajax': '4' } } }, 'ok'],
  [{ ...REQUEST, 'tests/server.ts': "import nock from 'nock';" }, 'ok'],
  [{ ...REQUEST, 'tests/server.ts': "import { createServer } from 'miragejs';" }, 'ok'],
  [{ ...REQUEST, 'requirements.txt': 'responses==0.25\n' }, 'ok'],
  [{ ...REQUEST, 'pyproject.toml': '[project]\ndescription = "Caches responses well" # responses' }, 'network-call'],
  [{ ...REQUEST, 'pyproject.toml': '[project]\nkeywords = ["responses"]' }, 'network-call'],
  [{ 'a.test.ts': 'Date.now();', 'vitest.setup.ts': 'vi.useFakeTimers();' }, 'ok'],
  [{ 'src/a.test-d.ts': 'expectTypeOf(Math.random());' }, 'ok'],
  [{ 'src/a.ts': 'Date.now(); await sleep(500);', ...TEST }, 'ok'],
])('takes the whole repository into account: %j', async (files, expected) => {
  expect(await verdict({ ...ZONE, ...files })).toBe(expected);
});

it.each([
  [{ '.github/workflows/ci.yml': 'env:\n  TZ: UTC\njobs: {}' }, 'ok'],
  [{ '.gitlab-ci.yml': 'variables:\n  TZ: UTC' }, 'ok'],
  [manifest({ test: 'cross-env TZ=UTC jest' }), 'ok'],
  [{ Makefile: 'export TZ := UTC\n' }, 'ok'],
  [{ Makefile: 'test: export TZ = UTC\n' }, 'ok'],
  [{ justfile: 'test:\n    TZ=UTC pytest {{args}}\n' }, 'ok'],
  [{ 'tox.ini': '[testenv]\nsetenv =\n    TZ = UTC' }, 'ok'],
  [{ 'vitest.config.ts': "export default { test: { env: { TZ: 'UTC' } } };" }, 'ok'],
  [{ 'jest.config.js': "process.env.TZ = 'UTC';" }, 'ok'],
  [{ ...workflow('run: ./scripts/test'), 'scripts/test': '#!/bin/sh\nexport TZ=UTC\n' }, 'ok'],
  [{ 'scripts/unused.sh': 'export TZ=UTC\n' }, 'time-zone'],
  [{ Makefile: '# TZ=UTC\ntest:\n\techo "set TZ=UTC" # TZ=UTC\n' }, 'time-zone'],
  [manifest({}, { description: 'Needs TZ=UTC' }), 'time-zone'],
])('looks for the time zone in %j', async (files, expected) => {
  expect(await verdict({ ...TEST, ...files })).toBe(expected);
});
