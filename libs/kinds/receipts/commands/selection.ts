import { literalOf } from '../language/literals.ts';
import { isOneOf } from '../one-of.ts';
import { OWN_TEST_FILTER, TEST_FILTER } from './runners.ts';
import type { Call } from './calls.ts';

/** The words of a command that pick some of the tests, and whether they pick less than a folder. */
export interface Selection {
  words: string[];
  narrow: boolean;
}

const EVERYTHING = /^(?:run|nextest|\.\/?|\.\/\.\.\.|(?:\.\/)?(?:tests?|src|spec|lib)\/?|discover|\S+\.slnx?)$/;
const FOLDERS = 'unit|integration|e2e|app|apps|libs|packages|__tests__';

export function selectionOf(call: Call | undefined): Selection {
  const args = call?.args ?? [];
  const program = call?.words[0];
  const isPicked = (word: string): boolean =>
    literalOf(word.split('::')[0] ?? '') === 'path' &&
    /test|spec/i.test(word) &&
    !/config|\.(?:json|xml|toml|ini)$/.test(word);
  const filters = args.flatMap((word, at) =>
    TEST_FILTER.test(word) || OWN_TEST_FILTER.test(`${program} ${word}`)
      ? [word.split('=')[1] ?? args[at + 1] ?? word]
      : [],
  );
  const operands = args.filter(
    (word, at) =>
      !word.startsWith('-') &&
      !EVERYTHING.test(word) &&
      (isPicked(word) || word.startsWith('./') || !/^-[^=]+$/.test(args[at - 1] ?? '') || args[at - 1] === '--'),
  );
  const isPackage =
    program === 'go' &&
    operands.length > 0 &&
    !operands.some((word) => word.endsWith('...')) &&
    !args.includes('./...');
  const isName =
    operands.length > 0 &&
    (program === 'cargo' ||
      (isOneOf(program, 'jest|vitest') &&
        operands.every((word) => /^[\w.-]+$/.test(word) && !isOneOf(word, FOLDERS))) ||
      (program === 'unittest' && operands.every((word) => word.includes('.test'))));
  return {
    words: [...filters, ...operands],
    narrow:
      filters.length > 0 ||
      isPackage ||
      isName ||
      (operands.length > 0 && operands.every((word) => isPicked(word) && !word.includes('*'))),
  };
}
