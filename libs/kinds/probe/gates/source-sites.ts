import { posix } from 'node:path';
import { groupBy } from '../../../core/collections.ts';
import type { GateCard } from './cards.ts';
import { neighboursAmong, isOrdinary, type PlantingContext } from './planting-context.ts';
import { NOTHING, type Attempt, type Edit, type Planting, type Site } from './planting.ts';
import type { CodeFile } from './code-files.ts';
import { idOf } from './test-sites.ts';
import { appendedText, nameLike, sourceText } from './planted-text.ts';

const ENTRY_POINT = /(?:^|\/)(?:index|main|__init__|__main__)\.\w+$|\/lib\.rs$/;
const TYPED = /\.(?:[cm]?ts|tsx|py|go|rs)$/;
const READS_ONLY_TYPESCRIPT = ['tsc', 'tsgo', 'vue-tsc'];
const MOST_ENTRY_POINTS = 3;

/** One new source file for each language. */
export function besideASource(card: GateCard, context: PlantingContext): Site[] {
  return sitesBy(
    sourcesOf(context),
    ({ language }) => language,
    (files) => newOrAppended(card, files, context),
  );
}

export function inEachFolderAndExtension(card: GateCard, context: PlantingContext): Site[] {
  const labelOf = ({ folder, path }: CodeFile): string => posix.join(folder, `*${posix.extname(path)}`);
  const sites = sitesBy(sourcesOf(context), labelOf, (files) => newOrAppended(card, files, context));
  // If all the code is in scripts or tests, the gate must be meant for those, so no miss is minor.
  return sites.every(({ isMinor }) => isMinor) ? sites.map((site) => ({ ...site, isMinor: false })) : sites;
}

export function inEachTypedFolder(card: GateCard, context: PlantingContext): Site[] {
  const typed = sourcesOf(context).filter(({ path, isTest }) => TYPED.test(path) && !isTest);
  const labelOf = ({ language, folder }: CodeFile): string => `${language} ${folder}`;
  const sites = sitesBy(typed, labelOf, (files) => newOrAppended(card, files, context));
  return sites.some(({ isMinor }) => !isMinor) ? sites.filter(({ isMinor }) => !isMinor) : sites;
}

/** A bundler reads only what is imported, so the fault goes into existing files. */
export function inEachEntryPoint(card: GateCard, context: PlantingContext): Site[] {
  const rank = ({ path }: CodeFile): number =>
    context.command.paths.includes(path) ? 0 : ENTRY_POINT.test(path) ? 1 : 2;
  const sources = sourcesOf(context).filter((file) => !file.isMinor || rank(file) === 0);
  return sitesBy(
    sources,
    (file) => `${file.language} ${file.package}`,
    (files) =>
      files
        .toSorted((a, b) => rank(a) - rank(b))
        .filter(isOrdinary)
        .slice(0, MOST_ENTRY_POINTS)
        .flatMap((file) => appended(card, file)),
  );
}

export function inEverySource(card: GateCard, context: PlantingContext): Site[] {
  const hasTests = (file: CodeFile): boolean =>
    context.files.some(({ isTest, language }) => isTest && language === file.language);
  const sources = context.files.filter(
    (file) => !file.isMinor && card.fault[file.language] && file.text() !== undefined,
  );
  return sitesBy(
    sources,
    ({ language }) => language,
    (files) => {
      const id = idOf(card.id);
      const edits = files.map((file): Edit => {
        return {
          path: file.path,
          action: 'append',
          text: appendedText(card.fault[file.language] ?? '', file, id) ?? '',
        };
      });
      return files.slice(0, 1).some(hasTests) ? [{ id, fault: { edits }, twin: NOTHING, evidence: 'none' }] : [];
    },
  );
}

function sourcesOf({ files, command }: PlantingContext): CodeFile[] {
  const isOnlyTsc = command.tools.length > 0 && command.tools.every((tool) => READS_ONLY_TYPESCRIPT.includes(tool));
  return files.filter(({ path }) => !isOnlyTsc || TYPED.test(path));
}

function sitesBy(
  files: readonly CodeFile[],
  labelOf: (file: CodeFile) => string,
  attemptsAmong: (files: CodeFile[]) => Attempt[],
): Site[] {
  // Loose files beside a package's source folders are mostly its build scripts.
  const withFolders = new Set(
    files.filter((file) => !file.isMinor && file.folder !== file.package).map((file) => file.package),
  );
  const isLoose = (file: CodeFile): boolean =>
    file.language !== 'go' &&
    file.folder === file.package &&
    withFolders.has(file.package) &&
    !ENTRY_POINT.test(file.path);
  return [...groupBy(files, labelOf)].map(([label, group]) => ({
    label,
    language: group[0]?.language,
    isMinor: group.every((file) => file.isMinor || isLoose(file)),
    attempts: attemptsAmong(group),
  }));
}

/** A gate may refuse any new file, or read only files that are imported: an existing file is the second try. */
function newOrAppended(card: GateCard, files: readonly CodeFile[], context: PlantingContext): Attempt[] {
  const neighbours = neighboursAmong(files, context);
  // Cargo reads only the files that a module names, so a new file would prove nothing.
  if (files[0]?.language === 'rust')
    return card['name-suffix'] ? [] : neighbours.flatMap((file) => appended(card, file));
  const created = neighbours.flatMap((neighbour) => newSource(card, neighbour, context));
  if (card['name-suffix']) return created.slice(0, 1);
  // A gate that lists its files would catch a fault in one of them, and none in the next file added.
  const unlisted = files.filter(({ path }) => !context.command.paths.includes(path));
  const existing = neighboursAmong(unlisted, context)
    .slice(0, 1)
    .flatMap((neighbour) => appended(card, neighbour));
  return [...created.slice(0, 1), ...existing, ...created.slice(1, 2)];
}

function newSource(card: GateCard, neighbour: CodeFile, { textContext }: PlantingContext): Attempt[] {
  const id = idOf(neighbour.path);
  const body = card.fault[neighbour.language];
  const fault = body && sourceText(body, neighbour, id, textContext);
  const twin = sourceText(
    textContext.parts.languages[neighbour.language]['harmless-source'],
    neighbour,
    id,
    textContext,
  );
  if (!fault || !twin) return [];
  // In Go, a test's package may not be that of the other files.
  const name = nameLike(
    { ...neighbour, isTest: neighbour.isTest && neighbour.language === 'go' },
    id,
    card['name-suffix'],
  );
  const path = posix.join(posix.dirname(neighbour.path), name);
  const file = (text: string): Planting => ({ edits: [{ path, action: 'create', text }] });
  return [{ id, neighbour: neighbour.path, fault: file(fault), twin: file(twin), evidence: 'name' }];
}

function appended(card: GateCard, neighbour: CodeFile): Attempt[] {
  const { path, language } = neighbour;
  const id = idOf(path);
  const body = card.fault[language];
  const text = body && appendedText(body, neighbour, id);
  if (!text) return [];
  const fault: Planting = { edits: [{ path, action: 'append', text }] };
  return [{ id, neighbour: path, fault, twin: NOTHING, evidence: 'name', names: [posix.basename(path)] }];
}
