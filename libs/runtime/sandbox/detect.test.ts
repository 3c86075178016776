import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folder } from '../../test-support/folder.ts';
import { chooseSandbox } from './choice.ts';
import { detectSandbox } from './detect.ts';
import { sandboxExec } from './sandbox-exec.ts';

/** An environment in which `name` is this script. */
function withProgram(name, script) {
  const tools = folder({ [name]: `#!/bin/sh\n${script}\n` });
  chmodSync(tools.path(name), 0o755);
  return { PATH: tools.root };
}

const RUNS_UNCONFINED = 'while [ "$1" != /bin/sh ]; do shift; done; exec "$@"';

test.for([
  ['linux', 'other', '', /not installed/],
  ['linux', 'bwrap', 'echo "bwrap: setting up uid map: Permission denied" >&2; exit 1', /AppArmor/],
  ['linux', 'bwrap', 'echo "bwrap: No permissions to create new namespace" >&2; exit 1', /installed but cannot start/],
  ['linux', 'bwrap', 'exit 0', /cannot start/],
  ['linux', 'bwrap', RUNS_UNCONFINED, /did not block/],
  ['darwin', 'sandbox-exec', RUNS_UNCONFINED, /did not block/],
  ['darwin', 'sandbox-exec', 'echo "sandbox_apply: Operation not permitted" >&2; exit 71', /sandbox_apply/],
  ['win32', 'bwrap', '', /no sandbox for win32/],
])('on %s, a %s that does `%s` is not trusted', ([platform, name, script, cause]) => {
  expect(detectSandbox(withProgram(name, script), platform)).toEqual({
    unavailable: { cause: expect.stringMatching(cause), remedy: expect.any(String) },
  });
});

test.for([
  [{}, 'put "docex": { "sandbox": "auto" } in verigraph.json'],
  [{ VERIGRAPH_SANDBOX: 'always' }, 'use --sandbox auto'],
  [{ VERIGRAPH_UNTRUSTED: '1', VERIGRAPH_SANDBOX: 'off' }, 'allows no run without one'],
])('with no sandbox and %j, the refusal says how to go on', ([env, advice]) => {
  expect(() => chooseSandbox('always', { PATH: '', ...env }, 'docex.sandbox')).toThrow(
    expect.objectContaining({ place: { advice: expect.stringContaining(advice) } }),
  );
});

test("macOS's profile lets the longest path win, and holds no path as text", () => {
  const view = { cwd: '/a/"b', network: false, hidden: ['/a'], readOnly: ['/a/"b/c'], writable: [{ source: '/a/"b' }] };
  const argv = sandboxExec('sandbox-exec').confine(view, ['true']);
  expect(argv.slice(1, 7)).toEqual(['-D', 'PATH0=/a', '-D', 'PATH1=/a/"b', '-D', 'PATH2=/a/"b/c']);
  const profile = argv[argv.indexOf('-p') + 1];
  expect(profile.split('\n').filter((rule) => rule.includes('subpath'))).toEqual([
    '(deny file-read* file-write* (subpath (param "PATH0")))',
    '(allow file-read* file-write* network* (subpath (param "PATH1")))',
    '(deny file-write* (subpath (param "PATH2")))',
    '(allow file-read* (subpath (param "PATH2")))',
  ]);
  expect(profile).toContain('(deny network*)');
  expect(profile).not.toContain('"b');
});
