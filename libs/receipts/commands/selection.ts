import { literalOf } from '../language/literals.ts';
import { TEST_FILTER } from './runners.ts';
import type { Call } from './script.ts';

/** The words of a command that pick some of the tests, and whether they pick less than a folder. */
export interface Selection {
  words: string[];
  narrow: boolean;
}

const EVERYTHING = /^(?:run|\.\/?|\.\/\.\.\.|(?:\.\/)?(?:tests?|src|spec|lib)\/?|discover)$/;

export function selectionOf(call: Call | undefined): Selection {
  const args = call?.args ?? [];
  const isPicked = (word: string): boolean =>
    literalOf(word.split('::')[0] ?? '') === 'path' &&
    /test|spec/i.test(word) &&
    !/config|\.(?:json|xml|toml|ini)$/.test(word);
  const filters = args.flatMap((word, at) =>
    TEST_FILTER.test(word) ? [word.split('=')[1] ?? args[at + 1] ?? word] : [],
  );
  const operands = args.filter(
    (word, at) =>
      !word.startsWith('-') &&
      !EVERYTHING.test(word) &&
      (isPicked(word) || word.startsWith('./') || !/^-[^=]+$/.test(args[at - 1] ?? '') || args[at - 1] === '--'),
  );
  const isPackage =
    call?.words[0] === 'go' &&
    operands.length > 0 &&
    !operands.some((word) => word.endsWith('...')) &&
    !args.includes('./...');
  const isName = call?.words[0] === 'cargo' && operands.length > 0;
  return {
    words: [...filters, ...operands],
    narrow:
      filters.length > 0 ||
      isPackage ||
      isName ||
      (operands.length > 0 && operands.every((word) => isPicked(word) && !word.includes('*'))),
  };
}
