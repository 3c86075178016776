import type { Place } from '../rules.ts';
import type { Reader, Survey } from '../survey.ts';
import { languageOf, type CodeFile } from './code-files.ts';
import { scanGoSource, scanGoTest } from './go.ts';
import { scanJavaScriptSource, scanJavaScriptTest } from './javascript.ts';
import { MOCK_HINT } from './js-determinism.ts';
import { withNotes } from './notes.ts';
import { scanPythonSource, scanPythonTest } from './python.ts';
import { scanRustSource, scanRustTests } from './rust.ts';
import type { Signal } from './signal.ts';

export type Sighting = Signal & Place;

export interface Scan {
  /** The files that were examined. */
  files: CodeFile[];
  /** How many more say in their header that a program wrote them. */
  generated: number;
  sightings: Sighting[];
}

const SOURCE_SCANNERS = {
  javascript: scanJavaScriptSource,
  python: scanPythonSource,
  go: scanGoSource,
  rust: scanRustSource,
};
const TEST_SCANNERS = {
  javascript: scanJavaScriptTest,
  python: scanPythonTest,
  go: scanGoTest,
  rust: (text: string, path: string) => scanRustTests(text, path, true),
};

const GENERATED: Signal = { kind: 'generated', line: 1, text: '' };
const HEADER_LENGTH = 2000;
const HEADER = /^(?:\s*(?:\/\/.*|#(?!\[).*|\/\*[^]*?\*\/|<!--[^]*?-->|"""[^]*?"""|['"]use \w+['"];?))+/;
const GENERATED_MARK =
  /@generated\b|\bdo not (?:edit|modify)\b(?! the (?!file|class|code|content))|\bthis (?:file|code) (?:is|was|has been) (?:auto-?|automatically )?generated|^\W*(?:auto-?|automatically )generated\b/im;
// The files that verify-doctor could read, and those that it took for tests.
const NARROW_FILE = /^[ !#-[\]-~]*(?<!\.vue|\.svelte|\.astro)$/;
const NARROW_TEST =
  /(?:^|\/)(?:tests?|spec|__tests__|e2e)\/|\.(?:test|spec)\.\w+$|_test\.(?:go|py)$|(?:^|\/)test_[^/]*\.py$|\.rs$/;

const readSource: Reader<Signal[]> = (text, path) => {
  const language = languageOf(path);
  if (isGenerated(text)) return [GENERATED];
  return language ? SOURCE_SCANNERS[language](text, path) : [];
};

const readTest: Reader<Signal[]> = (text, path) => {
  const language = languageOf(path);
  const signals = language ? withNotes(TEST_SCANNERS[language](text, path), text) : [];
  // A focused test silences its neighbours, whoever wrote it.
  return isGenerated(text) ? [GENERATED, ...signals.filter(({ kind }) => kind === 'test-only')] : signals;
};

export const readSetup: Reader<Signal[]> = (text, path) => scanJavaScriptTest(text, path, true);

const readMocks: Reader<Signal[]> = (text, path) => (MOCK_HINT.test(text) ? readSetup(text, path) : []);

const readInlineTests: Reader<Signal[]> = (text, path) =>
  isGenerated(text) ? [] : withNotes(scanRustTests(text, path, false), text);

export function scanSources(survey: Survey, files = survey.code): Scan {
  return scan(
    survey,
    files.filter(({ language, isTest }) => language && !isTest),
    () => readSource,
  );
}

export function scanTests(survey: Survey): Scan {
  const hasInlineTests = ({ path, language }: CodeFile): boolean =>
    language === 'rust' && (survey.read(path, readInlineTests)?.length ?? 0) > 0;
  const files = survey.code.filter((file) => (file.isTest ? file.language : hasInlineTests(file)));
  return scan(survey, files, ({ isTest }) => (isTest ? readTest : readInlineTests));
}

/** Costs a second reading of the JavaScript tests, so ask only when a test makes a request. */
export function testsMockNetwork(survey: Survey): boolean {
  const files = survey.code.filter(({ isTest, language }) => isTest && language === 'javascript');
  return files.some(({ path }) => survey.read(path, readMocks)?.some(({ kind }) => kind === 'network-mock'));
}

function scan(survey: Survey, candidates: readonly CodeFile[], readerOf: (file: CodeFile) => Reader<Signal[]>): Scan {
  const result: Scan = { files: [], generated: 0, sightings: [] };
  for (const file of candidates) {
    const signals = survey.read(file.path, readerOf(file));
    if (!signals) continue;
    if (signals[0] === GENERATED) result.generated += 1;
    else result.files.push(file);
    if (signals.length === 0) continue;
    const wasRead = NARROW_FILE.test(file.path) && (!file.isTest || NARROW_TEST.test(file.path));
    for (const signal of signals.toSorted((a, b) => a.line - b.line)) {
      result.sightings.push({ ...signal, file: file.path, narrow: wasRead && signal.narrow });
    }
  }
  return result;
}

function isGenerated(text: string): boolean {
  const start = text.slice(0, HEADER_LENGTH);
  if (!/generated/i.test(start)) return false;
  const header = HEADER.exec(start)?.[0] ?? '';
  return /generated/i.test(header) && GENERATED_MARK.test(header);
}
