import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readShell } from './read-shell.ts';

const find = (script, program = 'check') => readShell(script).commands.find((command) => command.program === program);

it.each([
  ['check', undefined],
  ['check && b', undefined],
  ['check; b', 'sequence'],
  ['set -eu\ncheck\nb', undefined],
  ['set -o errexit; set +e; check; b', 'sequence'],
  ['set -e; check && b; c', 'sequence'],
  ['set -e; (check && b); c', undefined],
  ['check || true', 'or-true'],
  ['(check && b) || echo failed', 'or-true'],
  ['check || exit 0', 'or-true'],
  ['check || other', 'fallback'],
  ['check || check', undefined],
  ['check || { echo no; exit 1; }; b', undefined],
  ['stop() { exit 2; }; check || stop; b', undefined],
  ['check || status=1; b; exit $status', undefined],
  ['check || status=1; b', 'fallback'],
  ['check; code=$?; b; exit $code', undefined],
  ['check; if [ $? -ne 0 ]; then exit 1; fi; b', undefined],
  ['check; echo $?', 'sequence'],
  ['check | tee log', 'pipe'],
  ['set -euo pipefail; check | tee log; b', undefined],
  ['check | tee log\nexit ${PIPESTATUS[0]}', undefined],
  ['check &', 'background'],
  ['check & wait $!', undefined],
  ['! check', 'condition'],
  ['if check; then b; fi', 'condition'],
  ['if ! check; then exit 1; fi; b', undefined],
  ['for x in a b; do check; done', 'sequence'],
  ['for x in a b; do check || exit; done', undefined],
  ['echo "$(check)"', 'substitution'],
  ['out=$(check)', undefined],
  ['exec check; b', undefined],
  ['bash -ec "check; b"', undefined],
  ['bash -c "check" || :', 'or-true'],
])('knows what becomes of a failure in %j', (script, ignored) => {
  expect(find(script)).toHaveProperty('ignored', ignored);
});

it.each([
  ['CI=1 timeout -k 5 60 npx -y check@2 -q', ['timeout', 'npx']],
  ['sudo -u app env A=1 ./bin/check -q', ['sudo', 'env']],
  ['uv run --with x python3.12 -W error -m check -q', ['uv run', 'python -m']],
  ['pnpm --filter web exec check -q', ['pnpm exec']],
  ['docker compose -f ci.yml exec -T -e A=1 web sh -c "check -q"', ['docker compose exec', 'sh']],
  ['kubectl exec pod -n test -- check -q', ['kubectl exec']],
  ['mise x node@20 -- check -q', ['mise x']],
  ['nix develop .#ci --impure -c check -q', ['nix develop']],
  ['direnv exec . check -q', ['direnv exec']],
  ['ls | xargs -n 1 check -q', ['xargs']],
])('sees through the wrappers in %j', (script, wrappers) => {
  expect(find(script)).toMatchObject({ wrappers, words: [expect.any(String), '-q'] });
});

it.each(['command -v check', 'echo check', '# check', 'cat <<END\ncheck\nEND', 'bash -n -c check', 'docker run check'])(
  'finds no call in %j',
  (script) => expect(find(script)).toBeUndefined(),
);

it.each([
  ['cd a && cd ../b/ && check', { folder: 'b' }],
  ['(cd a); check', { folder: '.' }],
  ['cd "$X"; check', { folder: undefined }],
  ['pnpm -C web exec check', { folder: 'web' }],
  ['export A="1"; B="2 3" cross-env C=4 check', { variables: { A: '1', B: '2 3', C: '4' } }],
  ['check > "a b" 2>&1 && b', { writes: ['a b'], then: '&&', isConditional: false }],
  ['if a; then check; fi', { isConditional: true, then: '' }],
  ['exit 0\ncheck', { isConditional: true, offset: 7 }],
])('reads the setting of the command in %j', (script, expected) => {
  expect(find(script)).toMatchObject(expected);
});

it('reports a syntax error, and keeps the commands before it', () => {
  expect(readShell('check\necho "open')).toMatchObject({ commands: [{ program: 'check' }, {}], error: {} });
});

it('never throws', () => {
  const piece = fc.constantFrom(...'a|&|;|(|)|{ |}|$(|`|"|\'|<<E|\n|if |then |fi|sh -c |env |[[ |\\| '.split('|'), '|');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => Array.isArray(readShell(pieces.join('')).commands)),
    { seed: 1, numRuns: 1000 },
  );
  expect(readShell('$('.repeat(2000)).error).toBeDefined();
});

it('agrees with Bash on whether a failure reaches the status', () => {
  const forms = [
    'X; true',
    'true; X',
    'X && true',
    'true && X',
    'X || true',
    'X || exit 1',
    'X | cat',
    'true | X',
    'if X; then true; fi',
    'if true; then X; fi',
  ];
  const layer = fc.tuple(fc.constantFrom(...forms), fc.constantFrom('( X )', '{ X; }'));
  const script = fc
    .tuple(
      fc.constantFrom('', 'set -e; ', 'set -o pipefail; ', 'set -eo pipefail; '),
      fc.array(layer, { minLength: 1, maxLength: 3 }),
    )
    .map(
      ([start, layers]) =>
        start +
        layers.reduce((inner, [form, group], at) => form.replace('X', at ? group.replace('X', inner) : inner), 'check'),
    );
  const scripts = fc.sample(script, { seed: 1, numRuns: 300 });
  const input = `check() { return 1; }\n${scripts.map((text) => `( ${text} ); echo $?`).join('\n')}`;
  const statuses = spawnSync('bash', { input, encoding: 'utf8' }).stdout.trim().split('\n');
  expect(statuses).toHaveLength(scripts.length);
  expect(scripts.filter((text, at) => (statuses[at] === '0') !== (find(text).ignored !== undefined))).toEqual([]);
});
