import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shellQuote } from '../../../repo/shell/quote.ts';
import { simpleCommands } from './shell.ts';

const outline = (script) => simpleCommands(script).map(({ words, then }) => [...words, then].join(' ').trim());

test.each([
  ['cd app && npm test 2>&1 | tail -5', ['cd app &&', 'npm test |', 'tail -5']],
  ['(make lint) || true # pytest', ['make lint ||', 'true']],
  ["cat > run.sh <<'END'\npytest\nEND\nls", ['cat ;', 'ls']],
  ['if true; then go \\\n vet; fi', ['true ;', 'go vet']],
  ['echo "a; pytest" \'b | c\'', ['echo a; pytest b | c']],
])('splits %j', (script, expected) => expect(outline(script)).toEqual(expected));

test('a commit message in a here-document may hold quotes and commands', () => {
  const script = `git commit -m "$(cat <<'EOF'\nSay "hi\npytest\nEOF\n)" && git push`;
  expect(simpleCommands(script).map(({ words }) => words[1])).toEqual(['commit', 'push']);
});

test('quoted words come back as they were', () => {
  const property = fc.property(fc.array(fc.string()), (words) => {
    expect(simpleCommands(['echo', ...words].map(shellQuote).join(' '))[0].words).toEqual(['echo', ...words]);
  });
  fc.assert(property, { seed: 6 });
});

test('broken syntax never yields more text than it was given', () => {
  const piece = fc.constantFrom('"', "'", '\\', '<<', 'a', ' ', '\n', '$(cat <<a', '&', '|', '>', '(', '#');
  const property = fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
    const script = pieces.join('');
    expect(
      simpleCommands(script)
        .flatMap(({ words }) => words)
        .join('').length,
    ).toBeLessThanOrEqual(script.length);
  });
  fc.assert(property, { seed: 6, numRuns: 1000 });
});
