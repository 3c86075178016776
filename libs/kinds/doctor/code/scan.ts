import type { Reader } from '../../../repo/settings/settings-files.ts';
import { HATCHES } from '../metrics.ts';
import type { Place } from '../rules.ts';
import type { Survey } from '../survey.ts';
import type { CodeFile } from './code-files.ts';
import { MOCK_HINT } from './mock-libraries.ts';
import { scanJavaScriptTest } from './javascript.ts';
import type { Signal } from './signal.ts';

/** A signal with the file that it is in. */
export type Sighting = Signal & Place;

export interface Scan {
  /** The files that were examined. */
  files: CodeFile[];
  /** How many more were left out because a program wrote them. */
  generated: number;
  sightings: Sighting[];
}

// The files that verify-doctor could read, and those that it took for tests.
const NARROW_FILE = /^[ !#-[\]-~]*(?<!\.vue|\.svelte|\.astro)$/;
const NARROW_TEST =
  /(?:^|\/)(?:tests?|spec|__tests__|e2e)\/|\.(?:test|spec)\.\w+$|_test\.(?:go|py)$|(?:^|\/)test_[^/]*\.py$|\.rs$/;

/** For a file that a test runner loads first. Unlike a test, it is parsed even if it shows no sign of a fault. */
export const readSetup: Reader<Signal[]> = scanJavaScriptTest;

const readMocks: Reader<Signal[]> = (text, path) => (MOCK_HINT.test(text) ? readSetup(text, path) : []);

export function scanSources(survey: Survey, files = survey.code): Scan {
  return gather(
    survey,
    files.filter(({ language, isTest }) => language && !isTest),
    ({ kind }) => !kind.startsWith('test-'),
  );
}

export function scanTests(survey: Survey): Scan {
  const hasInlineTests = ({ path, language }: CodeFile): boolean =>
    language === 'rust' && survey.scanOf(path).signals.some(({ kind }) => /^(?:inline-tests|test-skip)$/.test(kind));
  return gather(
    survey,
    survey.code.filter((file) => (file.isTest ? file.language : hasInlineTests(file))),
    ({ kind }) => !(kind in HATCHES),
  );
}

/** Costs a second reading of the JavaScript tests, so ask only when a test makes a request. */
export function testsMockNetwork(survey: Survey): boolean {
  const files = survey.code.filter(({ isTest, language }) => isTest && language === 'javascript');
  return files
    .filter(({ path }) => !survey.scanOf(path).problem)
    .some(({ path }) => survey.read(path, readMocks)?.some(({ kind }) => kind === 'network-mock'));
}

/** A Rust file is both source and test, so `isWanted` picks the signals of one side. */
function gather(survey: Survey, candidates: readonly CodeFile[], isWanted: (signal: Signal) => boolean): Scan {
  const result: Scan = { files: [], generated: 0, sightings: [] };
  for (const file of candidates) {
    const { signals, problem, isGenerated = file.isGenerated } = survey.scanOf(file.path);
    if (isGenerated) result.generated += 1;
    else if (!problem) result.files.push(file);
    if (signals.length === 0 || survey.isLinkToOtherCode(file)) continue;
    const wasRead = NARROW_FILE.test(file.path) && (!file.isTest || NARROW_TEST.test(file.path));
    for (const signal of signals.filter(isWanted).sort((a, b) => a.line - b.line)) {
      if (!isGenerated || signal.kind === 'test-only')
        result.sightings.push({ ...signal, file: file.path, narrow: wasRead && signal.narrow });
    }
  }
  return result;
}
