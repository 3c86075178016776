import { posix } from 'node:path';
import { ACTIONS } from '../file-sets.ts';
import type { Place } from '../rules.ts';
import type { Survey } from '../survey.ts';
import { entriesAt, stringsAt, valueAt } from '../../../core/mapping.ts';
import { readDocument, type Keys } from '../../../repo/settings/document.ts';
import { simpleCommands } from './commands.ts';

export interface Upload extends Place {
  /** It also happens after an earlier step has failed. */
  survivesFailure: boolean;
  /** What it uploads, as written. */
  paths: string;
  /** Its job runs tests. */
  followsTests?: boolean;
}

export const RUNS_TESTS = /^(?!test |uses ).{0,200}\b(?:tests?|pytest|vitest|jest|tox|nextest)\b/;
const RUNS_CHECKS = /\b(?:check|verify|validate|e2e|cypress|mocha)\b|\b(?:run|make|just|task) ci\b/;

const UPLOAD_ACTION = /\/upload-artifact(?:\/merge)?@/i;
const MOST_EXTENDS = 11;

export function workflowUploads(survey: Survey, file: string): Upload[] {
  const jobs = entriesAt(survey.read(file, readDocument)?.data, 'jobs');
  return jobs.flatMap(([name, job]) =>
    (isTurnedOff(job) ? [] : uploadsInSteps(survey, file, ['jobs', name, 'steps'], [])).map((upload) => ({
      ...upload,
      followsTests: runsTests(
        name,
        entriesAt(job, 'steps').flatMap(([, step]) => stringsAt(step, 'run')),
      ),
    })),
  );
}

/** True when every job of the workflow is a call to a workflow in another repository. */
export function isAllRemote(survey: Survey, file: string): boolean {
  const jobs = entriesAt(survey.read(file, readDocument)?.data, 'jobs');
  return jobs.length > 0 && jobs.every(([, job]) => stringsAt(job, 'uses').some((name) => !name.startsWith('./')));
}

export function gitlabUploads(survey: Survey, files: readonly string[]): Upload[] {
  const jobs = new Map(
    files.flatMap((file) => {
      const document = survey.read(file, readDocument);
      return entriesAt(document?.data).map(([name, job]) => [name, { name, job, file, document }] as const);
    }),
  );
  return [...jobs.values()].flatMap(({ name, job, file, document }) => {
    // A name that starts with a dot is a template, which counts only where a job extends it.
    if (name.startsWith('.')) return [];
    const jobAndBases = new Set([job]);
    for (const member of jobAndBases) {
      for (const base of jobAndBases.size < MOST_EXTENDS ? stringsAt(member, 'extends') : [])
        jobAndBases.add(jobs.get(base)?.job);
    }
    const layers = [...jobAndBases].flatMap((member) => valueAt(member, 'artifacts') ?? []);
    if (layers.length === 0) return [];
    const [when] = layers.flatMap((artifacts) => stringsAt(artifacts, 'when'));
    // GitLab uploads reports whatever the job's outcome.
    const survivesFailure =
      when === 'always' || when === 'on_failure' || layers.some((layer) => valueAt(layer, 'reports', 'junit'));
    const scripts = [...jobAndBases].flatMap((member) => stringsAt(member, 'script'));
    const line = document?.lineOf([name, 'artifacts']);
    return { file, line, survivesFailure, paths: JSON.stringify(layers), followsTests: runsTests(name, scripts) };
  });
}

function uploadsInSteps(survey: Survey, file: string, keys: Keys, callers: readonly string[]): Upload[] {
  const document = survey.read(file, readDocument);
  const steps = entriesAt(document?.data, ...keys).map(([, step]) => step);
  return steps.flatMap((step, index): Upload[] => {
    const [uses = ''] = stringsAt(step, 'uses');
    const [condition = ''] = stringsAt(step, 'if');
    if (isTurnedOff(step)) return [];
    const place = (): Place => ({ file, line: document?.lineOf([...keys, index]) });
    const followsWork = callers.length === 0 || index > 0;
    const survivesFailure = followsWork && runsAfterFailure(condition, steps.slice(0, index));
    if (UPLOAD_ACTION.test(uses))
      return [{ ...place(), survivesFailure, paths: stringsAt(step, 'with', 'path').join() }];
    const folder = uses.startsWith('./') && posix.normalize(`${uses}/`).replace(/^\.\/$/, '');
    const action = survey
      .select(ACTIONS)
      .find((path) => folder !== false && /^action\.ya?ml$/.test(path.replace(folder, '')));
    if (!action || callers.includes(action)) return [];
    // A composite action is skipped with its step. Its own conditions help only with failures inside it.
    return uploadsInSteps(survey, action, ['runs', 'steps'], [...callers, action]).map((upload) =>
      upload.survivesFailure ? upload : { ...upload, ...place(), survivesFailure },
    );
  });
}

function runsTests(job: string, scripts: readonly string[]): boolean {
  const commands = scripts.flatMap(simpleCommands).filter((text) => !/\bverigraph\b/.test(text));
  return /\b(?:tests?|e2e)\b/i.test(job) || commands.some((text) => RUNS_TESTS.test(text) || RUNS_CHECKS.test(text));
}

function isTurnedOff(jobOrStep: unknown): boolean {
  return /^(?:\$\{\{ ?)?false(?: ?\}\})?$/.test(String(valueAt(jobOrStep, 'if')));
}

function runsAfterFailure(condition: string, earlier: readonly unknown[]): boolean {
  const expression = condition.replace(/\s+|'[^']*'/g, '').toLowerCase();
  if (/(?:^|[^!])(?:always|failure)\(\)|!(?:cancelled|success)\(\)|cancelled\(\)==false/.test(expression)) {
    return !/^(?:\$\{\{)?false&&|&&(?:false\b|success\(\))/.test(expression);
  }
  return expression.includes('.outcome') && earlier.some((step) => valueAt(step, 'continue-on-error'));
}
