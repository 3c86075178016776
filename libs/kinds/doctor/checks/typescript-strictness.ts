import { groupBy } from '../../../core/collections.ts';
import { plural } from '../../../core/plural.ts';
import { isComponent } from '../../../repo/code/component.ts';
import { nameOf } from '../../../repo/files/matcher.ts';
import { leavesRoot } from '../../../repo/files/paths.ts';
import { stringsAt, valueAt } from '../../../core/mapping.ts';
import { readDocument } from '../../../repo/settings/document.ts';
import { tsconfigResolver, typescriptConfig } from '../../../repo/settings/type-settings.ts';
import type { Link } from '../../../repo/settings/tsconfig-resolver.ts';
import { info, ok, type Diagnosis, type Remark } from '../diagnosis.ts';
import { DENO_CONFIGS, TSCONFIGS } from '../file-sets.ts';
import { finding } from '../rules.ts';
import { folderOf, nearest } from '../../../repo/files/folders.ts';
import type { Survey } from '../survey.ts';
import { sourcesOf } from './languages.ts';

const REQUIRED = ['strict', 'noUncheckedIndexedAccess'];
/** Turning off either of these undoes most of `strict`. */
const PART_OF_STRICT = ['noImplicitAny', 'strictNullChecks'];
// Frameworks write their bases to folders such as `.nuxt`, which a fresh clone lacks.
const COMMITTED_BASE = /^(?:\.\.?\/)+(?!.*node_modules)\w[^.]*(?:\.[^/]*)?$/;
const TYPESCRIPT = /(?<!\.d|\.config)\.[cm]?tsx?$/;

export function typescriptStrictness(survey: Survey): Diagnosis['observations'] {
  const byFolder = groupBy(survey.select(TSCONFIGS), folderOf);
  const sources = sourcesOf(survey).filter(({ path }) => TYPESCRIPT.test(path) || isComponent(path));
  const byOwner = groupBy(sources, ({ path }) =>
    nearest(folderOf(path), (folder) => (byFolder.has(folder) ? folder : undefined)),
  );
  // A configuration with no code of its own is only a base, and is judged through those that extend it.
  const owners = [...byFolder].filter(([folder]) => byOwner.has(folder) || sources.length === 0);
  const links = owners.flatMap(([, files]) => projectsAmong(files, survey));
  const projects = new Set(links.flatMap(({ path }) => path ?? []));
  const all = [...projects].flatMap((file) => judge(file, survey));
  const observations = [...new Map(all.map((observation) => [JSON.stringify(observation), observation])).values()];
  const absent = links.find(({ path }) => !path);
  if (absent) observations.push(notFound(absent.name));

  const uncovered = byOwner.get(undefined)?.find(({ path }) => !isComponent(path));
  if (uncovered && survey.select(DENO_CONFIGS).length > 0)
    observations.push(info('the settings of Deno were not examined'));
  else if (uncovered)
    observations.push(finding('loose-types', 'No tsconfig.json covers this TypeScript.', { file: uncovered.path }));
  if (observations.length > 0 || projects.size === 0) return observations;
  return [ok(`strict and noUncheckedIndexedAccess are on in ${plural(projects.size, 'TypeScript project')}`)];
}

/** The folder's tsconfig.json, or the projects that it refers to when it holds no code itself. */
function projectsAmong(files: string[], survey: Survey): Link[] {
  const main = files.find((path) => nameOf(path) === 'tsconfig.json') ?? files[0] ?? '';
  const data = survey.read(main, readDocument)?.data;
  const lists = ['files', 'include'].filter((key) => valueAt(data, key) !== undefined);
  const isSolution = lists.length > 0 && lists.every((key) => stringsAt(data, key).length === 0);
  const references = isSolution ? tsconfigResolver(survey).referencesOf(main) : [];
  if (references.length === 0) return [{ name: main, path: main }];
  // Another folder's tsconfig.json is judged for the code beside it, and tests may be looser.
  return references.filter(({ name, path = name }) => !/^tsconfig\.json$|spec|test|e2e|story/.test(nameOf(path)));
}

function judge(file: string, survey: Survey): Diagnosis['observations'] {
  const { checks, undecided, decidedIn } = typescriptConfig(survey, file);
  const lineOf = (path: string, ...keys: string[]): number | undefined => survey.read(path, readDocument)?.lineOf(keys);
  // A finding points at the file that decides, so a new package that extends a loose base adds no debt.
  const loose = [['strict', ...PART_OF_STRICT], ['noUncheckedIndexedAccess']].flatMap((names) => {
    const name = names.find((option) => checks.get(option) === false);
    if (!name) return [];
    const path = decidedIn(name);
    const place = { file: path, line: lineOf(path, 'compilerOptions', name), syntax: names[0] };
    return finding('loose-types', `${name} is off.`, place);
  });
  if (loose.length > 0) return loose;
  const [base] = REQUIRED.flatMap((name) => undecided.get(name) ?? []);
  if (!base || base === file || survey.workspace.isFile(base)) return [];
  if (!COMMITTED_BASE.test(base) || leavesRoot(`${folderOf(file) || '.'}/${base}`)) return [notFound(base)];
  return [finding('loose-types', `It extends ${base}, which does not exist.`, { file, line: lineOf(file, 'extends') })];
}

function notFound(name: string): Remark {
  return info(
    `${name} is not installed, generated or inside this folder, so the options that it decides were not judged`,
  );
}
