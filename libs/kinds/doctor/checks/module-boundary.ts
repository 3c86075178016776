import { scanSources } from '../code/scan.ts';
import { entriesAt, stringsAt } from '../../../core/mapping.ts';
import { readDocument } from '../../../repo/settings/document.ts';
import { javascriptLintConfigs } from '../../../repo/settings/javascript-linters.ts';
import { ok, type Diagnosis } from '../diagnosis.ts';
import { BOUNDARY_TOOLS, CARGO_MANIFESTS, MANIFESTS, PNPM_WORKSPACE, PYTHON_TOOL_CONFIGS } from '../file-sets.ts';
import { finding } from '../rules.ts';
import type { Survey } from '../survey.ts';
import { notExamined, sourcesOf } from './languages.ts';

const IMPORT_RULE =
  /enforce-module-boundaries$|no-restricted-(?:imports|paths)$|^boundaries\/(?:element-types|dependencies)$|\/noRestrictedImports$/;
const FEWEST_CRATE_PRIVATE = 3;

/** Each function returns the name of a boundary if the repository has it. The strongest kind comes first. */
const BOUNDARIES: ((survey: Survey) => string | false | undefined)[] = [
  (survey) =>
    (lists(survey, 'package.json', 'workspaces') || lists(survey, 'package.json', 'workspaces', 'packages')) &&
    'package.json workspaces',
  (survey) => lists(survey, PNPM_WORKSPACE, 'packages') && 'pnpm workspaces',
  (survey) => lists(survey, CARGO_MANIFESTS, 'workspace', 'members') && 'Cargo workspace members',
  (survey) => lists(survey, 'pyproject.toml', 'tool', 'uv', 'workspace', 'members') && 'uv workspace members',
  (survey) =>
    sourcesOf(survey).some(({ path }) => /(?:^|\/)internal\//.test(path) && path.endsWith('.go')) &&
    'Go internal packages',
  (survey) => crateOnlyItems(survey) >= FEWEST_CRATE_PRIVATE && 'Rust pub(crate) visibility',
  (survey) => Object.entries(BOUNDARY_TOOLS).find(([, globs]) => survey.select(globs).length > 0)?.[0],
  (survey) => configuresImportLinter(survey) && 'import-linter',
  (survey) => {
    const rules = javascriptLintConfigs(survey).flatMap((config) => config.rules);
    const rule = rules.find(({ name, severity }) => severity !== 'off' && IMPORT_RULE.test(name));
    return rule && `the lint rule ${rule.name}`;
  },
];

export function moduleBoundary(survey: Survey): Diagnosis {
  for (const find of BOUNDARIES) {
    const boundary = find(survey);
    if (boundary) return { observations: [ok(`the strongest boundary: ${boundary}`)] };
  }
  const sources = sourcesOf(survey);
  if (sources.filter(({ language }) => !language).length * 2 > sources.length) {
    return { observations: notExamined(sources, 'module boundaries') };
  }
  const defaultPlace = { file: survey.select(MANIFESTS)[0] ?? sources[0]?.path ?? 'package.json' };
  return { observations: [finding('no-boundary', 'Nothing stops one module from importing any other.', defaultPlace)] };
}

function lists(survey: Survey, globs: string | string[], ...keys: string[]): boolean {
  return survey
    .select(globs)
    .some((path) => stringsAt(survey.read(path, readDocument)?.data, ...keys).some((name) => name !== '.'));
}

function crateOnlyItems(survey: Survey): number {
  const { sightings } = scanSources(
    survey,
    survey.code.filter(({ language }) => language === 'rust'),
  );
  return sightings.filter(({ kind }) => kind === 'crate-private').length;
}

function configuresImportLinter(survey: Survey): boolean {
  return survey.select(PYTHON_TOOL_CONFIGS).some((path) => {
    const data = survey.read(path, readDocument)?.data;
    return [...entriesAt(data), ...entriesAt(data, 'tool')].some(([name]) => name.startsWith('importlinter'));
  });
}
