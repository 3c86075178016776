import { VerigraphError } from '../../../core/error.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { languageOf, type Language } from '../../../repo/code/languages.ts';
import { readCode } from '../../../repo/code/read-code.ts';
import { checkSize, MEGABYTE } from '../../../repo/files/read.ts';
import { hasGeneratedHeader } from '../../../repo/tests/generated-header.ts';
import { unreadableProblem, type Problem } from '../unreadable.ts';
import { GO_SOURCE_HINT, GO_TEST_HINT, scanGoSource, scanGoTest } from './go.ts';
import { mayHoldHatches, mayHoldTestFaults, scanJavaScriptSource, scanJavaScriptTest } from './javascript.ts';
import { withNotes } from './notes.ts';
import { PYTHON_SOURCE_HINT, PYTHON_TEST_HINT, scanPythonSource, scanPythonTest } from './python.ts';
import { RUST_SOURCE_HINT, RUST_TEST_HINT, scanRust } from './rust.ts';
import type { Signal } from './signal.ts';
import { searchText } from './text-search.ts';

export interface ScanTarget {
  path: string;
  isTest: boolean;
}

/** What one file holds. It depends only on the file's path and text, and on whether it is a test. */
export interface FileScan {
  signals: Signal[];
  /** Its header says that a program wrote it. */
  isGenerated?: boolean;
  /** Why it could not be parsed. Its signals then come from a search of the text. */
  problem?: Problem;
}

interface Scanner {
  /** A quick search. A file that it clears is not parsed. */
  mayHold(text: string, path: string): boolean;
  scan(text: string, path: string): Signal[];
}

const LARGEST_FILE = 8 * MEGABYTE;

const after = (hint: RegExp, scan: Scanner['scan']): Scanner => ({ mayHold: (text) => hint.test(text), scan });

const SCANNERS: Record<Language, { source: Scanner; test: Scanner }> = {
  javascript: {
    source: { mayHold: mayHoldHatches, scan: scanJavaScriptSource },
    test: { mayHold: mayHoldTestFaults, scan: scanJavaScriptTest },
  },
  python: { source: after(PYTHON_SOURCE_HINT, scanPythonSource), test: after(PYTHON_TEST_HINT, scanPythonTest) },
  go: { source: after(GO_SOURCE_HINT, scanGoSource), test: after(GO_TEST_HINT, scanGoTest) },
  rust: {
    source: after(RUST_SOURCE_HINT, (text, path) => scanRust(text, path, false)),
    test: after(RUST_TEST_HINT, (text, path) => scanRust(text, path, true)),
  },
};

/** The file's scan if that needs no parser, and otherwise its text. */
export function scanWithoutParsing(workspace: Workspace, target: ScanTarget): FileScan | string {
  let text = '';
  try {
    text = readCode(workspace, target.path);
    // A focused test silences its neighbours, whoever wrote it, so a generated test is still read.
    if (!target.isTest && hasGeneratedHeader(text)) return { signals: [], isGenerated: true };
    checkSize(text.length, target.path, LARGEST_FILE);
    if (scannerOf(target).mayHold(text, target.path)) return text;
    return target.isTest && hasGeneratedHeader(text) ? { signals: [], isGenerated: true } : { signals: [] };
  } catch (error) {
    return failedScan(target, text, error);
  }
}

export function scanText(target: ScanTarget, text: string): FileScan {
  try {
    const signals = withNotes(scannerOf(target).scan(text, target.path), text);
    return { signals, ...(hasGeneratedHeader(text) && { isGenerated: true }) };
  } catch (error) {
    return failedScan(target, text, error);
  }
}

export function failedScan({ path, isTest }: ScanTarget, text: string, thrown: unknown): FileScan {
  const error = thrown instanceof RangeError ? new VerigraphError('The file is nested too deeply.') : thrown;
  if (!(error instanceof VerigraphError)) throw error;
  const signals = withNotes(searchText(text, languageOf(path) as Language, isTest), text);
  return { signals, problem: unreadableProblem(error, text) };
}

function scannerOf({ path, isTest }: ScanTarget): Scanner {
  return SCANNERS[languageOf(path) as Language][isTest ? 'test' : 'source'];
}
