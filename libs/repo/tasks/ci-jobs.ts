import { posix } from 'node:path';
import { entriesAt, stringsAt, valueAt } from '../../core/mapping.ts';
import { readDocument, type Document } from '../settings/document.ts';
import { withoutTemplates, type Step, type Task } from './task.ts';

export const CI_FILES = [
  '.github/workflows/*.{yml,yaml}',
  '.github/actions/**/action.{yml,yaml}',
  '.gitlab-ci.{yml,yaml}',
  '.gitlab/**/*.{yml,yaml}',
];

const BASH_FLAGS = ['-e', '-o', 'pipefail'];

/** The jobs of a GitHub workflow, a composite action or a GitLab pipeline. */
export function readCiJobs(text: string, file: string): Task[] {
  const document = readDocument(text, file);
  const { data, lineOf } = document;
  const isGitLab = file.startsWith('.gitlab');
  const jobKeys = isGitLab
    ? entriesAt(data).map(([name]) => [name])
    : [['runs'], ...entriesAt(data, 'jobs').map(([name]) => ['jobs', name])];
  return jobKeys
    .map((keys): Task => {
      const steps = isGitLab ? gitLabSteps(document, keys) : gitHubSteps(document, keys);
      // The jobs that it waits for are not listed, because they run whether or not this one does.
      return { runner: 'ci', name: keys.at(-1) ?? '', file, line: lineOf(keys), folder: '.', needs: [], steps };
    })
    .filter(({ steps }) => steps.length > 0);
}

function gitHubSteps({ data, lineOf }: Document, jobKeys: string[]): Step[] {
  const job = valueAt(data, ...jobKeys);
  return entriesAt(job, 'steps').map(([index, step]) => {
    const setting = (key: string): string | undefined =>
      [step, valueAt(job, 'defaults', 'run'), valueAt(data, 'defaults', 'run')].flatMap((level) =>
        stringsAt(level, key),
      )[0];
    const shell = setting('shell') ?? 'sh';
    const script =
      valueAt(step, 'run') === undefined || /^(?:python|node|perl|ruby)/.test(shell)
        ? ''
        : String(valueAt(step, 'run'));
    const conditions = [job, step].flatMap((level) => valueAt(level, 'if') ?? []);
    return {
      script: withoutTemplates(script),
      line: lineOf([...jobKeys, 'steps', Number(index), ...(script ? ['run'] : [])]),
      name: stringsAt(step, 'name')[0],
      uses: stringsAt(step, 'uses')[0],
      // An expression, such as one for experimental versions, still lets the step fail the other runs.
      ignoresFailure: [job, step].some((level) =>
        /^(?:\$\{\{ *)?true(?: *\}\})?$/.test(String(valueAt(level, 'continue-on-error'))),
      ),
      condition: conditions.join(' && ') || undefined,
      folder: posix.join(withoutTemplates(setting('working-directory') ?? '.'), '.'),
      // A shell with a `{0}` template gets only the options that are written there.
      flags: shell.includes('{0}') ? shell.split(' ').slice(1) : shell === 'bash' ? BASH_FLAGS : ['-e'],
    };
  });
}

function gitLabSteps({ data, lineOf }: Document, jobKeys: string[]): Step[] {
  const job = valueAt(data, ...jobKeys);
  const levels = [
    job,
    ...stringsAt(job, 'extends')
      .reverse()
      .map((name) => valueAt(data, name)),
  ];
  const setting = (key: string): unknown =>
    levels.map((level) => valueAt(level, key)).find((value) => value !== undefined);
  const when = stringsAt(setting('when')).find((value) => value === 'manual' || value === 'never');
  const ownScript = [setting('script')].flat(3).filter((command) => typeof command === 'string');
  if (ownScript.length === 0) return [];
  // The lines share one shell, so a `cd` holds for those after it.
  const script = [...stringsAt(setting('before_script')), ...ownScript].join('\n');
  const line = lineOf([...jobKeys, 'script']);
  return [
    {
      script,
      line,
      flags: BASH_FLAGS,
      ignoresFailure: setting('allow_failure') === true,
      condition: when && `when: ${when}`,
    },
  ];
}
