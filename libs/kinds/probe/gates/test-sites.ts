import { posix } from 'node:path';
import { groupBy } from '../../../core/collections.ts';
import { digest } from '../../../core/digest.ts';
import type { GateCard } from './cards.ts';
import { anchorsAmong, type Ground } from './ground.ts';
import { NOTHING, type Attempt, type Edit, type Planting, type Site } from './planting.ts';
import { isMinorPackage, type CodeFile, type Language } from './survey.ts';
import { hushed, importedRunner, nameLike, testText } from './wording.ts';

const DEEPER = ['verigraph', 'verigraph/deeper'];

/** One new test file for each language. */
export function besideATest(card: GateCard, ground: Ground, isNested = false): Site[] {
  return [...testsByLanguage(ground)].map(([language, tests]) => ({
    label: language,
    language,
    attempts: anchorsAmong(tests, ground).flatMap((anchor) => newTest(card, anchor, ground, isNested)),
  }));
}

export function inEachPackage(card: GateCard, ground: Ground): Site[] {
  return [...testsByLanguage(ground)].flatMap(([language, tests]) => {
    const packages = [...groupBy(tests, (file) => file.package)];
    return (packages.length > 1 ? packages : []).map(([folder, ofPackage]) => ({
      label: `${language} ${folder}`,
      language,
      isMinor: isMinorPackage(folder),
      attempts: anchorsAmong(ofPackage, ground).flatMap((anchor) => newTest(card, anchor, ground, false)),
    }));
  });
}

export function withoutTests(_card: GateCard, ground: Ground): Site[] {
  return changingEveryTest(ground, ({ path }) => ({ path, action: 'remove' }));
}

export function inEveryTest(card: GateCard, ground: Ground): Site[] {
  return changingEveryTest(ground, (file) => {
    const text = testText(card.fault[file.language] ?? '', file, idOf(file.path), ground.wording);
    // A plain script has no way to skip, and an empty one checks as little.
    return { path: file.path, action: 'replace', text: text ?? '' };
  });
}

export function idOf(subject: string): string {
  return digest(subject).slice(0, 8);
}

function changingEveryTest(ground: Ground, change: (file: CodeFile) => Edit): Site[] {
  return [...testsByLanguage(ground).keys()].map((language) => {
    const tests = ground.allTests.filter((file) => file.language === language && file.text() !== undefined);
    const attempt: Attempt = { id: idOf(language), fault: { edits: tests.map(change) }, twin: NOTHING, sign: 'none' };
    return { label: language, language, attempts: [attempt] };
  });
}

/** Leaves out the tests of a runner that the gate does not call, such as Playwright's beside vitest's. */
function testsByLanguage({ files, wording }: Ground): Map<Language, CodeFile[]> {
  const tests = files.filter((file) => file.isTest);
  const called = wording.parts.runners.filter(({ program }) => wording.tools.includes(program));
  const isForAnother = (file: CodeFile): boolean => {
    const runner = importedRunner(file, wording.parts);
    if (!runner) return false;
    return called.length > 0 ? !called.includes(runner) : runner.program === 'playwright';
  };
  const own = tests.filter((file) => !isForAnother(file));
  return groupBy(own.length > 0 ? own : tests, (file) => file.language);
}

function newTest(card: GateCard, anchor: CodeFile, { wording }: Ground, isNested: boolean): Attempt[] {
  const { language } = anchor;
  const id = idOf(`${anchor.path} ${isNested}`);
  const body = card.fault[language];
  const fault = body && testText(body, anchor, id, wording);
  const twin = testText(wording.parts.languages[language]['harmless-test'], anchor, id, wording);
  if (!fault || !twin) return [];

  const folders = (isNested ? DEEPER : ['.']).map((folder) => posix.join(posix.dirname(anchor.path), folder));
  const path = posix.join(folders.at(-1) ?? '.', nameLike(anchor, id));
  // unittest looks only in folders that are packages.
  const packageFiles = (isNested && language === 'python' ? folders : []).map((folder): Edit => ({
    path: `${folder}/__init__.py`,
    action: 'create',
    text: '',
  }));
  const file = (text: string): Planting => ({ edits: [{ path, action: 'create', text }, ...packageFiles] });
  const plain: Attempt = { id, anchor: anchor.path, fault: file(fault), twin: file(twin), sign: 'mark' };
  const [quietFault, quietTwin] = [fault, twin].map((text) => hushed(text, anchor, wording));
  if (!quietFault || !quietTwin) return [plain];
  return [plain, { ...plain, fault: file(quietFault), twin: file(quietTwin), isFallback: true }];
}
