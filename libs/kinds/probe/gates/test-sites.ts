import { posix } from 'node:path';
import { groupBy } from '../../../core/collections.ts';
import { digest } from '../../../core/digest.ts';
import type { GateCard } from './cards.ts';
import { isCrateRoot, neighboursAmong, type PlantingContext } from './planting-context.ts';
import { NOTHING, type Attempt, type Edit, type Planting, type Site } from './planting.ts';
import { isMinorPackage, type CodeFile, type Language } from './code-files.ts';
import { importedRunner, nameLike, testText, withLintSuppressed } from './planted-text.ts';

const DEEPER = ['verigraph', 'verigraph/deeper'];
const RUST_TEST_ATTRIBUTE = /^([ \t]*)#\[(?:\w+::)*test\b.*\]$(?!\s*#\[ignore)/gm;

/** One new test for each language. */
export function besideATest(card: GateCard, context: PlantingContext, isNested = false): Site[] {
  return [...testsByLanguage(context)].map(([language, tests]) => ({
    label: language,
    language,
    attempts: neighboursAmong(tests, context).flatMap((neighbour) => newTest(card, neighbour, context, isNested)),
  }));
}

export function inEachPackage(card: GateCard, context: PlantingContext): Site[] {
  return [...testsByLanguage(context)].flatMap(([language, tests]) => {
    const packages = [...groupBy(tests, (file) => file.package)];
    return (packages.length > 1 ? packages : []).map(([folder, ofPackage]) => ({
      label: `${language} ${folder}`,
      language,
      isMinor: isMinorPackage(folder),
      attempts: neighboursAmong(ofPackage, context).flatMap((neighbour) => newTest(card, neighbour, context, false)),
    }));
  });
}

export function withoutTests(_card: GateCard, context: PlantingContext): Site[] {
  // Rust's tests share their files with the source, and cannot be removed with them.
  const sites = changingEveryTest(context, ({ path }) => ({ path, action: 'remove' }));
  return sites.filter(({ language }) => language !== 'rust');
}

export function inEveryTest(card: GateCard, context: PlantingContext): Site[] {
  return changingEveryTest(context, (file) => {
    if (file.language === 'rust') {
      const text = (file.text() ?? '').replace(RUST_TEST_ATTRIBUTE, `$&\n$1${card.fault.rust?.trim()}`);
      return { path: file.path, action: 'replace', text };
    }
    const text = testText(card.fault[file.language] ?? '', file, idOf(file.path), context.textContext);
    // A plain script cannot skip a test, so it is emptied, which has the same effect.
    return { path: file.path, action: 'replace', text: text ?? '' };
  });
}

export function idOf(subject: string): string {
  return digest(subject).slice(0, 8);
}

function changingEveryTest(context: PlantingContext, change: (file: CodeFile) => Edit): Site[] {
  return [...testsByLanguage(context).keys()].map((language) => {
    const tests = context.allTests.filter((file) => file.language === language && file.text() !== undefined);
    const attempt: Attempt = {
      id: idOf(language),
      fault: { edits: tests.map(change) },
      twin: NOTHING,
      evidence: 'none',
    };
    return { label: language, language, attempts: [attempt] };
  });
}

/** Leaves out the tests of a runner that the gate does not call, such as Playwright's beside vitest's. */
function testsByLanguage({ files, textContext }: PlantingContext): Map<Language, CodeFile[]> {
  const withInlineTests = new Set(files.filter((file) => file.hasTests && !file.isTest).map((file) => file.package));
  const tests = files.filter((file) => file.hasTests || (isCrateRoot(file) && withInlineTests.has(file.package)));
  const called = textContext.parts.runners.filter(({ program }) => textContext.tools.includes(program));
  const isForAnother = (file: CodeFile): boolean => {
    const runner = importedRunner(file, textContext.parts);
    if (!runner) return false;
    return called.length > 0 ? !called.includes(runner) : runner.program === 'playwright';
  };
  const own = tests.filter((file) => !isForAnother(file));
  return groupBy(own.length > 0 ? own : tests, (file) => file.language);
}

function newTest(
  card: GateCard,
  neighbour: CodeFile,
  { textContext, learnt }: PlantingContext,
  isNested: boolean,
): Attempt[] {
  const { language } = neighbour;
  const id = idOf(`${neighbour.path} ${isNested}`);
  const body = card.fault[language];
  const fault = body && testText(body, neighbour, id, textContext);
  const twin = testText(textContext.parts.languages[language]['harmless-test'], neighbour, id, textContext);
  if (!fault || !twin) return [];
  const common = { id, neighbour: neighbour.path, evidence: 'mark' } as const;
  if (language === 'rust') {
    // Cargo compiles only the files that a module names, so the test goes into its neighbour, and has no deeper place.
    const appended = (text: string): Planting => ({
      edits: [{ path: neighbour.path, action: 'append', text: `\n${text}` }],
    });
    return isNested ? [] : [{ ...common, fault: appended(fault), twin: appended(twin) }];
  }

  const folders = (isNested ? DEEPER : ['.']).map((folder) => posix.join(posix.dirname(neighbour.path), folder));
  const path = posix.join(folders.at(-1) ?? '.', nameLike(neighbour, id));
  // unittest looks only in folders that are packages.
  const packageFiles = (isNested && language === 'python' ? folders : []).map((folder): Edit => ({
    path: `${folder}/__init__.py`,
    action: 'create',
    text: '',
  }));
  const file = (text: string): Planting => ({ edits: [{ path, action: 'create', text }, ...packageFiles] });
  const plain: Attempt = { ...common, fault: file(fault), twin: file(twin) };
  const [quietFault, quietTwin] = [fault, twin].map((text) => withLintSuppressed(text, neighbour, textContext));
  if (!quietFault || !quietTwin) return [plain];
  const both = [
    { ...plain, isLintSuppressed: false },
    { ...common, fault: file(quietFault), twin: file(quietTwin), isLintSuppressed: true },
  ];
  return (learnt.needsLintSuppressed ? both.reverse() : both).map((attempt, index) => ({
    ...attempt,
    isFallback: index > 0,
  }));
}
