import type { Check } from '../../../core/check.ts';
import type { Discovery } from '../../../core/kind.ts';
import { plural } from '../../../core/plural.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { pathMatcher } from '../../../repo/files/patterns.ts';
import { fileRoles } from '../../../repo/tests/file-roles.ts';
import { isMaintained } from '../../../repo/tests/path-roles.ts';
import type { SandboxMode } from '../../../runtime/sandbox/mode.ts';
import { DEFAULT_FILES, mergeNeeds, type DocumentSettings, type Settings } from '../settings.ts';
import { inputsOfExamples, type Inferred } from './example-inputs.ts';
import { documentsOf, hasRunnableFence, otherMarkdownFiles, readableTextOf } from './select-documents.ts';

export interface Options extends DocumentSettings {
  sandbox: SandboxMode;
  /** What the examples use of the repository. Absent when the document runs no code. */
  inferred?: Inferred;
  /** The text to check in place of the file's, such as that of an earlier commit. */
  text?: string;
  /** Rewrite the outputs that differ. Only the command sets it. */
  update?: boolean;
  /** The fences are being tried for adoption, and get neither the network nor variables, whatever the page asks. */
  isTrial?: boolean;
}

const MOST_NAMED_FILES = 3;
/** The examples in a changelog are those of earlier releases. */
const HISTORY = /(?:^|\/)(?:change(?:log|s)|history)\.\w+$|^\.changeset\//i;
const NOTHING_RUNS =
  'No fence is labelled "runnable", so docex ran no example. `verigraph docex adopt` finds those that work.';

export async function discoverDocuments(workspace: Workspace, settings: Settings = {}): Promise<Discovery<Options>> {
  const documents = await documentsOf(workspace, settings);
  const checks = await checksFor(workspace, settings, documents);
  return {
    checks,
    notApplicable: `no file matches ${(settings.files ?? DEFAULT_FILES).join(' or ') || 'docex.files'}`,
    notes: [...nothingRunsNotes(checks), ...(await leftOutNotes(workspace, settings, new Set(documents)))],
  };
}

/** One check for each file. `texts` gives the text of those that are not to be read from the workspace. */
export function checksFor(
  workspace: Workspace,
  settings: Settings,
  files: readonly string[],
  texts?: ReadonlyMap<string, string>,
): Promise<Check<Options>[]> {
  const settingsOf = documentSettings(settings);
  const { sandbox = 'always' } = settings;
  return Promise.all(
    files.map((file) => {
      const text = texts?.get(file);
      return checkFor(workspace, { ...settingsOf(file), sandbox, ...(text !== undefined && { text }) });
    }),
  );
}

/** Gives the settings that apply to a document. */
export function documentSettings(settings: Settings): (file: string) => DocumentSettings {
  const owners = Object.entries(settings.owners ?? {}).map(([pattern, owner]) => ({ files: [pattern], owner }));
  const [overrides, labels, setup] = [
    covering(settings.overrides),
    covering(settings.labels),
    covering(settings.setup),
  ];
  const owning = covering(owners);
  return (file) => {
    const defaultOwner = owning(file).at(-1)?.owner;
    return {
      file,
      needs: mergeNeeds([settings, ...overrides(file)]),
      languages: settings.languages ?? {},
      labels: labels(file),
      setup: setup(file),
      ...(defaultOwner && { defaultOwner }),
    };
  };
}

export function nothingRunsNotes(checks: readonly Check<Options>[]): string[] {
  return checks.length > 0 && !checks.some(({ options }) => options.inferred?.runsExamples) ? [NOTHING_RUNS] : [];
}

function covering<Rule extends { files?: string[] }>(
  rules: readonly Rule[] = [],
): (file: string) => Omit<Rule, 'files'>[] {
  const matchers = rules.map(({ files, ...rule }) => ({ rule, covers: pathMatcher(files ?? ['.']) }));
  return (file) => matchers.filter(({ covers }) => covers(file)).map(({ rule }) => rule);
}

export async function checkFor(workspace: Workspace, options: Options): Promise<Check<Options>> {
  const { file, labels, text = readableTextOf(workspace, file) } = options;
  const check = {
    id: `docex:${file}`,
    kind: 'docex',
    file,
    description: `Run the examples in ${file}`,
    options,
    inputs: { files: [file] },
    // Each block has a time limit of its own.
    timeoutSeconds: 0,
  };
  // Discovery is part of every Nx command, so a document that cannot run anything is not parsed.
  if (![text, ...labels.map(({ label }) => label)].some((words) => /runnable|typechecks/i.test(words))) return check;
  const found = await inputsOfExamples(workspace, text, options);
  if (!found) return check;
  const inputs = { ...found.inputs, sandbox: options.sandbox };
  return { ...check, options: { ...options, inferred: found.inferred }, inputs };
}

async function leftOutNotes(workspace: Workspace, settings: Settings, checked: ReadonlySet<string>): Promise<string[]> {
  const leftOut = otherMarkdownFiles(workspace, settings, checked).filter((file) =>
    /^[ \t>]*(?:```|~~~)/m.test(readableTextOf(workspace, file)),
  );
  const runnable: string[] = [];
  for (const file of settings.files ? leftOut : []) if (await hasRunnableFence(workspace, file)) runnable.push(file);
  const isManual = (file: string): boolean => !HISTORY.test(file) && isMaintained(fileRoles(workspace)(file));
  const note = (files: readonly string[], what: string): string[] => {
    if (files.length === 0) return [];
    const names = [...files.slice(0, MOST_NAMED_FILES), ...(files.length > MOST_NAMED_FILES ? ['…'] : [])];
    return [
      `docex left out ${plural(files.length, 'Markdown file')} with ${what} (${names.join(', ')}): add them to docex.files or docex.exclude in verigraph.json.`,
    ];
  };
  return [
    ...note(runnable, 'runnable fences'),
    ...note(
      leftOut.filter((file) => !runnable.includes(file) && isManual(file)),
      'fences',
    ),
  ];
}
