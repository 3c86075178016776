import type { Language } from '../../../repo/code/languages.ts';
import type { Signal } from './signal.ts';

type Searches = Partial<Record<Signal['kind'], RegExp>>;

const IN_SOURCE: Record<Language, Searches> = {
  javascript: {
    'any-type': /(?::[ \t]*|\bas )any\b/g,
    'eslint-disable': /\/[/*]\s*(?:(?:es|ox)lint-disable|biome-ignore)/g,
    'ts-ignore': /\/[/*][\s*]*@ts-(?:ignore|expect-error|nocheck)/g,
  },
  python: { 'py-type-ignore': /#\s*(?:type:\s*ignore|noqa\b)/g },
  go: { 'go-nolint': /\/\/\s*nolint\b/g },
  rust: { 'rust-unwrap': /\.(?:unwrap\(\)|expect\(")/g, 'rust-unsafe': /\bunsafe\s/g, 'rust-allow': /#\[allow\(/g },
};
const IN_TESTS: Record<Language, Searches> = {
  javascript: {
    'test-only': /(?:^|[;{])[ \t]*(?:(?:it|test|describe)(?:\.\w+)*\.only\b|f(?:it|describe)\()/g,
    'test-skip': /(?:^|[;{])[ \t]*(?:(?:it|test|describe)(?:\.\w+)*\.skip\b|x(?:it|describe|test)\()/g,
  },
  python: { 'test-skip': /^\s*@(?:pytest\.mark|unittest)\.skip\b/g },
  go: { 'test-skip': /\bt\.Skip(?:f|Now)?\(/g },
  rust: { 'test-skip': /#\[ignore\b/g },
};
const LONGEST_TEXT = 60;

/**
 * For a file that cannot be parsed: the plainest forms of debt, found in its text. Without this, a file that the
 * baseline knows as unreadable could gain any amount of debt unseen.
 */
export function searchText(text: string, language: Language, isTest: boolean): Signal[] {
  const searches = Object.entries((isTest ? IN_TESTS : IN_SOURCE)[language]) as [Signal['kind'], RegExp][];
  return text.split('\n').flatMap((content, index) =>
    searches.flatMap(([kind, pattern]) =>
      [...content.matchAll(pattern)].map(({ 0: found, index: at }): Signal => {
        const signal = { kind, line: index + 1, text: content.slice(at, at + LONGEST_TEXT).trim(), narrow: true };
        const skip = kind === 'test-skip' ? { conditional: false, reason: '' } : undefined;
        return { ...signal, syntax: found.replace(/[\s;{]/g, ''), ...(skip && { skip }) };
      }),
    ),
  );
}
