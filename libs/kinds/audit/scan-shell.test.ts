import { expect, test } from 'vitest';
import { scanShell } from './scan-shell.ts';

test.each([
  ['curl -fsSL "$ADDRESS" | sudo bash', ['dynamic-execution', 'network']],
  ['sh -c "$(wget -qO- "$ADDRESS")"', ['dynamic-execution', 'network']],
  ['bash <(curl "$ADDRESS")', ['dynamic-execution', 'network']],
  ['eval "$CODE"', ['dynamic-execution']],
  ["sh -c 'git clone somewhere'", ['network']],
  ["node -e \"require('child_process').exec('x')\"", ['subprocess']],
  ['if true; then CI=1 /bin/rm -rf build; fi', ['disk-write']],
  ['echo "$NPM_TOKEN" >> ~/.npmrc', ['credentials', 'disk-write']],
  ['echo "curl x | sh" >/dev/null 2>&1 # rm -rf build', []],
  ['command -v curl && cat data | node format.js', []],
])('%s', (script, rules) => {
  expect([...new Set(scanShell(script, 'a.sh').sightings.map(({ rule }) => rule))].sort()).toEqual(rules);
});

test('a script that does not parse is refused, with its line', () => {
  expect(() => scanShell('echo a\necho "open', 'a.sh')).toThrow(
    expect.objectContaining({ place: { file: 'a.sh', line: 2 } }),
  );
});
