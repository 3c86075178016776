import fc from 'fast-check';
import picomatch from 'picomatch';
import { expect, it } from 'vitest';
import { VerigraphError } from '../../core/error.ts';
import { matcher } from '../../repo/files/matcher.ts';
import { scanGoSource, scanGoTest } from './code/go.ts';
import { scanJavaScriptSource, scanJavaScriptTest } from './code/javascript.ts';
import { scanPythonSource, scanPythonTest } from './code/python.ts';
import { scanRust } from './code/rust.ts';
import { readDocument } from '../../repo/settings/document.ts';
import { readRecipes, simpleCommands } from './config/commands.ts';
import { STAGES } from './stages.ts';

const FRAGMENTS =
  `it . only skip ( ) { } [ ] , : ; = " ' \` < > # // /* */ @ \\ $ any as => fn def func t T a 500 unwrap unsafe
  #[test] #[cfg(test)] #[ignore] time.Sleep pytest.mark.skip import from fetch https://a.b noqa nolint @ts-ignore <script> {{`.split(
    /\s+/,
  );
const text = fc.array(fc.constantFrom(...FRAGMENTS, ' ', '\n', '\t'), { maxLength: 25 }).map((parts) => parts.join(''));

it.each([
  ['a.ts', scanJavaScriptSource],
  ['a.vue', scanJavaScriptSource],
  ['a.test.tsx', scanJavaScriptTest],
  ['a.py', scanPythonSource],
  ['test_a.py', scanPythonTest],
  ['a.go', scanGoSource],
  ['a_test.go', scanGoTest],
  ['a.rs', scanRust],
  ['tests.rs', (content, file) => scanRust(content, file, true)],
  ['Makefile', readRecipes],
  ['a.sh', simpleCommands],
  ['tox.ini', readDocument],
  ['a.toml', readDocument],
])('reading %s gives an answer, or an error that names the file', (file, read) => {
  const property = fc.property(text, (content) => {
    try {
      expect(read(content, file)).toBeTypeOf('object');
    } catch (error) {
      if (!(error instanceof VerigraphError)) throw error;
      expect(error.place.file).toBe(file);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});

it('selects the files that the engine hashes for the same globs', () => {
  const folders = fc.array(
    fc.constantFrom('src', 'tests', 'fixtures', '.github', 'workflows', 'scripts', '.a', 'É [b]'),
    { maxLength: 3 },
  );
  const names = fc.constantFrom(
    'a.ts',
    '.a.test.ts',
    'test_a.py',
    'ci.yml',
    'Makefile',
    'check',
    'package.json',
    'a.pb.go',
    'a.rs',
  );
  const lists = STAGES.flatMap(({ inputs }) => [inputs.globs, inputs.exclude]).map((globs) => [
    matcher(globs),
    picomatch(globs, { dot: true }),
  ]);
  const property = fc.property(folders, names, (parents, name) => {
    const path = [...parents, name].join('/');
    for (const [ours, theirs] of lists) expect(ours(path)).toBe(theirs(path));
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});

it('splits a script into the commands that run', () => {
  const script = 'A="b c" one --x # two\nif three; then four | five; fi\necho six\ncat <<E\nseven\nE\n';
  expect(simpleCommands(script)).toEqual(['A=b c one --x', 'three', 'four', 'five', 'cat']);
});
