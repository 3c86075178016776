import { posix } from 'node:path';
import type { Check } from '../../core/check.ts';
import type { Discovery } from '../../core/kind.ts';
import { plural } from '../../core/plural.ts';
import { SANDBOX_VARIABLES, type SandboxMode } from '../../runtime/sandbox/mode.ts';
import { matcher } from '../../repo/files/matcher.ts';
import { splitNegations } from '../../repo/files/patterns.ts';
import { MEGABYTE } from '../../repo/files/read.ts';
import type { Workspace } from '../../core/workspace.ts';
import { declaredNeeds } from './document/declared-needs.ts';
import { languageTable } from './languages.ts';
import { DEFAULT_FILES, mergeNeeds, type CustomLanguages, type Needs, type Settings } from './settings.ts';
import { installationIn } from './stage/installed-packages.ts';

export const MOST_DOCUMENT_BYTES = 10 * MEGABYTE;
const DEFAULTS_IN_OTHER_CASE = ['{readme,Readme,ReadMe}.md', 'README.MD', 'docs/**/*.{MD,MDX}'];
const MARKDOWN_FILES = '**/*.{md,mdx,markdown,MD,MDX}';

export interface Options {
  file: string;
  /** From `verigraph.json` alone. */
  needs: Needs;
  sandbox: SandboxMode;
  languages: CustomLanguages;
  defaultOwner?: string;
  /** Rewrite the outputs that differ. Only the command sets it. */
  update?: boolean;
}

const MOST_NAMED_FILES = 3;
const ONLY_LABELS = 'No fence is labelled "runnable", so docex checked labels and proved no example.';

export function documentsOf(
  workspace: Workspace,
  { files = [...DEFAULT_FILES, ...DEFAULTS_IN_OTHER_CASE], exclude = [] }: Settings,
): readonly string[] {
  const { include: wanted, exclude: negated } = splitNegations(files);
  return workspace.match(
    wanted.map((pattern) => (workspace.isFolder(pattern) ? posix.join(pattern, MARKDOWN_FILES) : pattern)),
    asFileOrFolder([...exclude, ...negated]),
  );
}

export async function discoverDocuments(workspace: Workspace, settings: Settings = {}): Promise<Discovery<Options>> {
  const documents = documentsOf(workspace, settings);
  const checks = await checksFor(workspace, settings, documents);
  const runsNothing = checks.length > 0 && checks.every(({ inputs }) => !inputs.tools);
  return {
    checks,
    notApplicable: `no file matches ${(settings.files ?? DEFAULT_FILES).join(' or ') || 'docex.files'}`,
    notes: [...(runsNothing ? [ONLY_LABELS] : []), ...leftOutNotes(workspace, new Set(documents))],
  };
}

export function checksFor(
  workspace: Workspace,
  settings: Settings,
  files: readonly string[],
): Promise<Check<Options>[]> {
  const { sandbox = 'always', languages = {}, owners = {}, overrides = [] } = settings;
  const covering = overrides.map((override) => ({ override, covers: matcher(asFileOrFolder(override.files)) }));
  const owning = Object.entries(owners).map(([pattern, owner]) => ({
    owner,
    covers: matcher(asFileOrFolder([pattern])),
  }));
  return Promise.all(
    files.map((file) => {
      const own = covering.filter(({ covers }) => covers(file)).map(({ override }) => override);
      const defaultOwner = owning.findLast(({ covers }) => covers(file))?.owner;
      const needs = mergeNeeds([settings, ...own]);
      return checkFor(workspace, { file, needs, sandbox, languages, ...(defaultOwner && { defaultOwner }) });
    }),
  );
}

async function checkFor(workspace: Workspace, options: Options): Promise<Check<Options>> {
  const { file } = options;
  const check = {
    id: `docex:${file}`,
    kind: 'docex',
    description: `Run the examples in ${file}`,
    options,
    inputs: { files: [file] },
    // Each block has a time limit of its own.
    timeoutSeconds: 0,
  };
  const text = textOf(workspace, file);
  if (!/runnable/i.test(text)) return check;
  // A mistake in one document must fail that document alone, which its run sees to.
  const declared = await declaredNeeds(text, file).catch(() => ({}));
  const { inputs, env, dependsOn } = mergeNeeds([options.needs, declared]);
  const linked = dependsOn.length > 0 ? [...(installationIn(workspace, '.')?.linked.values() ?? [])] : [];
  return {
    ...check,
    inputs: {
      files: [file, ...linked.map((folder) => posix.join(folder, 'package.json'))],
      diskGlobs: inputs,
      env: [...env, ...SANDBOX_VARIABLES],
      tools: [...interpretersIn(text, options.languages), 'bwrap'],
      dependsOn,
    },
  };
}

/** Errs on the side of too many, since finding the fences would slow every Nx command. */
function interpretersIn(text: string, custom: CustomLanguages): string[] {
  const words = new Set(text.toLowerCase().split(/[^\w+#-]+/));
  const named = [...languageTable(custom)].filter(([name]) => words.has(name));
  return [...new Set(['node', ...named.flatMap(([, { command }]) => command[0] ?? [])])].filter(
    (program) => !program.includes('/'),
  );
}

function leftOutNotes(workspace: Workspace, checked: ReadonlySet<string>): string[] {
  const leftOut = workspace
    .match([MARKDOWN_FILES])
    .filter((file) => !checked.has(file) && /^[ \t>]*(?:```|~~~)/m.test(textOf(workspace, file)));
  if (leftOut.length === 0) return [];
  const names = [...leftOut.slice(0, MOST_NAMED_FILES), ...(leftOut.length > MOST_NAMED_FILES ? ['…'] : [])];
  return [
    `docex left out ${plural(leftOut.length, 'Markdown file')} with fences (${names.join(', ')}): add them to docex.files in verigraph.json.`,
  ];
}

/** Unlike `withContents`, this also reads `./docs` and `docs/` as the folder. */
function asFileOrFolder(patterns: readonly string[]): string[] {
  return patterns.flatMap((pattern) => [pattern, posix.join(pattern, '**')]);
}

function textOf(workspace: Workspace, file: string): string {
  try {
    return workspace.readText(file, MOST_DOCUMENT_BYTES);
  } catch {
    return '';
  }
}
