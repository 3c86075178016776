import { posix } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { escapePath } from 'tinyglobby';
import type { Workspace } from '../../core/workspace.ts';
import { CaseIds } from './case-ids.ts';
import { readKiroBugfix, readKiroProperties, readKiroRequirements } from './kiro.ts';
import { emptySpecs, type Feature, type SpecFormat, type Specs } from './model.ts';
import { readOpenSpec } from './openspec.ts';
import { readSpecBlocks, type SpecBlock } from './spec-blocks.ts';
import { readSpecKit } from './spec-kit.ts';
import { taskOf } from './task-box.ts';
import { readTestCases } from './test-cases.ts';

interface Format {
  format: SpecFormat;
  /** The name that the tool gives the file. */
  name: string;
  /** Where the tool puts it. There the file is of this format, whatever else it holds. */
  place: RegExp;
  read(blocks: readonly SpecBlock[], feature: Feature, specs: Specs): void;
}

const KIRO_FOLDER = /(?:^|\/)\.kiro\/specs\//;
const FORMATS: Format[] = [
  { format: 'openspec', name: 'spec.md', place: /(?:^|\/)openspec\//, read: readOpenSpec },
  { format: 'spec-kit', name: 'spec.md', place: /(?:^|\/)specs\/\d{3,}-[^/]+\/spec\.md$/, read: readSpecKit },
  { format: 'kiro', name: 'requirements.md', place: KIRO_FOLDER, read: readKiroRequirements },
  { format: 'kiro', name: 'bugfix.md', place: KIRO_FOLDER, read: readKiroBugfix },
];

/**
 * Reads spec files of any format into one model, with the task lists and checklists that belong to them. `idPattern`
 * replaces the UT- and ST- form in Markdown that lists test cases.
 */
export async function readSpecs(workspace: Workspace, files: readonly string[], idPattern?: string): Promise<Specs> {
  const specs = emptySpecs();
  const ids = new CaseIds(idPattern);
  const textOf = (file: string): string => {
    const text = workspace.readText(file);
    // Text that was saved from a terminal has colour codes, which would hide the line that they open.
    return text.includes('\u001B') ? stripVTControlCharacters(text) : text;
  };
  const blocksOf = (file: string): SpecBlock[] => readSpecBlocks(textOf(file), file);
  const features = files.flatMap((file) => readByFileName(file, blocksOf, ids, specs) ?? []);
  const featureFolders = features.map(({ file }) => `${posix.dirname(file)}/`);

  for (const file of files) {
    // The plans and notes beside a spec quote its IDs, and define none.
    const isBeside = featureFolders.some((folder) => file.startsWith(folder)) && !file.endsWith('-test-cases.md');
    if (file.endsWith('.feature')) (await import('./gherkin.ts')).readGherkin(textOf(file), file, specs);
    else if (isBeside || features.some((feature) => feature.file === file)) continue;
    else readTestCases(blocksOf(file), featureOf(file, 'test-cases'), ids, specs);
    specs.files.push(file);
    // Other Markdown among the specs may be an overview, but an empty file has probably lost its cases.
    const gaveNoCase = specs.cases.at(-1)?.file !== file;
    if (gaveNoCase && textOf(file).trim() === '') warnOfNoCase(file, specs);
  }
  // When nothing else was found, the specs may be in one of the formats under names of their own.
  for (const file of specs.cases.length === 0 ? specs.files.filter((name) => !name.endsWith('.feature')) : []) {
    firstThatReads(FORMATS.slice(0, -1), file, blocksOf(file), specs);
  }
  for (const feature of features) readCompanions(workspace, feature, blocksOf, specs);
  return specs;
}

/** Reads a file that has the name of one of the formats. Gives nothing for any other file. */
function readByFileName(
  file: string,
  blocksOf: (file: string) => SpecBlock[],
  ids: CaseIds,
  specs: Specs,
): Feature | undefined {
  const named = FORMATS.filter(({ name }) => posix.basename(file) === name);
  if (named.length === 0 || file.endsWith('/checklists/requirements.md')) return undefined;
  const blocks = blocksOf(file);
  const listed = emptySpecs();
  readTestCases(blocks, featureOf(file, 'test-cases'), ids, listed);
  const listsOtherIds = listed.cases.some(({ id }) => !/^(?:N?FR|SC)-/.test(id));
  const inPlace = named.filter(({ place }) => place.test(file));
  if (inPlace.length === 0 && listsOtherIds) return undefined;

  const feature = firstThatReads([...inPlace, ...named], file, blocks, specs);
  if (!feature && inPlace.length > 0 && listed.cases.length === 0) warnOfNoCase(file, specs);
  if (feature && listsOtherIds) readTestCases(blocks, featureOf(file, 'test-cases'), ids, specs);
  if (feature) specs.files.push(file);
  return feature;
}

function warnOfNoCase(file: string, { warnings }: Specs): void {
  if (warnings.some((warning) => warning.file === file)) return;
  warnings.push({ file, line: 1, message: 'This spec defines no case, so it needs no test.' });
}

function firstThatReads(formats: Format[], file: string, blocks: SpecBlock[], specs: Specs): Feature | undefined {
  for (const { format, read } of formats) {
    const feature = featureOf(file, format);
    const trial = emptySpecs();
    read(blocks, feature, trial);
    if (trial.cases.length === 0) continue;
    read(blocks, feature, specs);
    return feature;
  }
  return undefined;
}

function featureOf(file: string, format: SpecFormat): Feature {
  const { dir, base, name } = posix.parse(file);
  const isNamedByFolder = dir !== '' && (FORMATS.some((it) => it.name === base) || name === 'test-cases');
  return { name: isNamedByFolder ? posix.basename(dir) : name.replace(/-test-cases$/, ''), format, file };
}

function readCompanions(
  workspace: Workspace,
  feature: Feature,
  blocksOf: (file: string) => SpecBlock[],
  specs: Specs,
): void {
  const folder = posix.dirname(feature.file);
  const design = posix.join(folder, 'design.md');
  if (feature.format === 'kiro' && workspace.has(design) && !specs.files.includes(design)) {
    readKiroProperties(blocksOf(design), feature, design, specs);
    specs.files.push(design);
  }
  for (const file of taskLists(workspace, feature)) {
    if (specs.checklist.some((item) => item.file === file)) continue;
    for (const block of blocksOf(file)) {
      const task = block.kind === 'item' ? taskOf(block.text) : undefined;
      // Kiro marks an optional task with a star after its box.
      const isOptional = task && /^\\?\*(?!\*)\s/.test(task.text);
      if (task && !isOptional) specs.checklist.push({ ...task, file, line: block.line });
    }
  }
}

function taskLists(workspace: Workspace, { file, format }: Feature): string[] {
  // In OpenSpec only a change has tasks, and they count when its specs do.
  const folder = format === 'openspec' ? /^.*openspec\/changes\/[^/]+/.exec(file)?.[0] : posix.dirname(file);
  if (folder === undefined) return [];
  const checklists = posix.join(folder, 'checklists');
  const hasChecklists = format === 'spec-kit' && workspace.isFolder(checklists);
  return [
    ...[posix.join(folder, 'tasks.md')].filter((tasks) => workspace.has(tasks)),
    ...(hasChecklists ? workspace.matchOnDisk([`${escapePath(checklists)}/*.md`]) : []),
  ];
}
