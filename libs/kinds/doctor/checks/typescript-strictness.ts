import { groupBy } from '../../../core/collections.ts';
import { plural } from '../../../core/plural.ts';
import { isComponent } from '../../../repo/code/component.ts';
import { nameOf } from '../../../repo/files/matcher.ts';
import { leavesRoot } from '../../../repo/files/paths.ts';
import { entriesAt, readDocument, stringsAt, valueAt } from '../../../repo/settings/document.ts';
import { TsconfigResolver, type Link } from '../config/tsconfig-chain.ts';
import { info, ok, type Diagnosis, type Remark } from '../diagnosis.ts';
import { DENO_CONFIGS, PACKAGES, TSCONFIGS } from '../file-sets.ts';
import { finding } from '../rules.ts';
import { folderOf, nearest } from '../folders.ts';
import type { Survey } from '../survey.ts';
import { sourcesOf } from './languages.ts';

const REQUIRED = ['strict', 'noUncheckedIndexedAccess'];
/** Turning off either of these undoes most of `strict`. */
const PART_OF_STRICT = ['noImplicitAny', 'strictNullChecks'];
const FIRST_STRICT_BY_DEFAULT = 6;
// Frameworks write their bases to folders such as `.nuxt`, which a fresh clone lacks.
const COMMITTED_BASE = /^(?:\.\.?\/)+(?!.*node_modules)\w[^.]*(?:\.[^/]*)?$/;
const TYPESCRIPT = /(?<!\.d|\.config)\.[cm]?tsx?$/;

/** Each option's value. A name alone stands for a base that could not be read, and that may set the option. */
type Options = Map<string, { value: unknown } | { unknownBase: string }>;

export function typescriptStrictness(survey: Survey): Diagnosis['says'] {
  const resolver = new TsconfigResolver(survey.workspace, survey.select(PACKAGES));
  const byFolder = groupBy(survey.select(TSCONFIGS), folderOf);
  const sources = sourcesOf(survey).filter(({ path }) => TYPESCRIPT.test(path) || isComponent(path));
  const byOwner = groupBy(sources, ({ path }) =>
    nearest(folderOf(path), (folder) => (byFolder.has(folder) ? folder : undefined)),
  );
  // A configuration with no code of its own is only a base, and is judged through those that extend it.
  const owners = [...byFolder].filter(([folder]) => byOwner.has(folder) || sources.length === 0);
  const links = owners.flatMap(([, files]) => projectsAmong(files, survey, resolver));
  const projects = new Set(links.flatMap(({ path }) => path ?? []));
  const says = [...projects].flatMap((file) => judge(file, optionsOf(file, survey, resolver, []), survey));
  const absent = links.find(({ path }) => !path);
  if (absent) says.push(notFound(absent.name));

  const orphan = byOwner.get(undefined)?.find(({ path }) => !isComponent(path));
  if (orphan && survey.select(DENO_CONFIGS).length > 0) says.push(info('the settings of Deno were not examined'));
  else if (orphan) says.push(finding('loose-types', 'No tsconfig.json covers this TypeScript.', { file: orphan.path }));
  if (says.length > 0 || projects.size === 0) return says;
  return [ok(`strict and noUncheckedIndexedAccess are on in ${plural(projects.size, 'TypeScript project')}`)];
}

/** The folder's tsconfig.json, or the projects that it refers to when it holds no code itself. */
function projectsAmong(files: string[], survey: Survey, resolver: TsconfigResolver): Link[] {
  const main = files.find((path) => nameOf(path) === 'tsconfig.json') ?? files[0] ?? '';
  const data = survey.read(main, readDocument)?.data;
  const lists = ['files', 'include'].filter((key) => valueAt(data, key) !== undefined);
  const isSolution = lists.length > 0 && lists.every((key) => stringsAt(data, key).length === 0);
  const references = isSolution ? resolver.referencesOf(main) : [];
  if (references.length === 0) return [{ name: main, path: main }];
  // Another folder's tsconfig.json is judged for the code beside it, and tests may be looser.
  return references.filter(({ name, path = name }) => !/^tsconfig\.json$|spec|test|e2e|story/.test(nameOf(path)));
}

function optionsOf(file: string, survey: Survey, resolver: TsconfigResolver, heirs: readonly string[]): Options {
  const unknown = (unknownBase: string): Options => new Map(REQUIRED.map((name) => [name, { unknownBase }]));
  const document = survey.read(file, readDocument);
  if (!document) return unknown(file);
  const bases = resolver.basesOf(file).filter(({ path }) => !path || !heirs.includes(path));
  const inherited = bases.flatMap(({ name, path }) => [
    ...(path ? optionsOf(path, survey, resolver, [...heirs, file]) : unknown(name)),
  ]);
  return new Map([
    ...inherited,
    ...entriesAt(document.data, 'compilerOptions').map(([name, value]) => [name, { value }] as const),
  ]);
}

function judge(file: string, options: Options, survey: Survey): Diagnosis['says'] {
  const valueOf = (name: string): unknown => {
    const option = options.get(name);
    return option && 'value' in option ? option.value : undefined;
  };
  const unknownBase = (name: string): string[] => {
    const option = options.get(name);
    return option && 'unknownBase' in option ? [option.unknownBase] : [];
  };
  const isOn = (name: string): boolean =>
    (valueOf(name) ?? (name === 'strict' && isStrictByDefault(file, survey))) === true;
  const off = [
    ...REQUIRED.filter((name) => !isOn(name) && unknownBase(name).length === 0),
    ...PART_OF_STRICT.filter((name) => isOn('strict') && valueOf(name) === false),
  ];
  const [first] = off;
  if (first) {
    const line = survey.read(file, readDocument)?.lineOf(['compilerOptions', first]);
    return [finding('loose-types', `${off.join(' and ')} ${off.length > 1 ? 'are' : 'is'} off.`, { file, line })];
  }
  const [base] = REQUIRED.flatMap(unknownBase);
  if (!base || base === file || survey.workspace.isFile(base)) return [];
  if (!COMMITTED_BASE.test(base) || leavesRoot(`${folderOf(file) || '.'}/${base}`)) return [notFound(base)];
  const line = survey.read(file, readDocument)?.lineOf(['extends']);
  return [finding('loose-types', `It extends ${base}, which does not exist.`, { file, line })];
}

function notFound(name: string): Remark {
  return info(
    `${name} is not installed, generated or inside this folder, so the options that it decides were not judged`,
  );
}

function isStrictByDefault(file: string, survey: Survey): boolean {
  const manifests = survey.select(PACKAGES);
  const version = nearest(folderOf(file), (folder) => {
    const path = folder ? `${folder}/package.json` : 'package.json';
    const data = manifests.includes(path) ? survey.read(path, readDocument)?.data : undefined;
    return [...stringsAt(data, 'devDependencies', 'typescript'), ...stringsAt(data, 'dependencies', 'typescript')][0];
  });
  return Number(/^[~^>= ]*(\d+)/.exec(version ?? '')?.[1]) >= FIRST_STRICT_BY_DEFAULT;
}
