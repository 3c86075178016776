import { groupBy } from '../../core/collections.ts';
import { VerigraphError } from '../../core/error.ts';
import type { Finding } from '../../core/finding.ts';
import type { CheckContext } from '../../core/kind.ts';
import type { Outcome } from '../../core/result.ts';
import { maskSecrets } from '../../core/secrets.ts';
import type { Workspace } from '../../core/workspace.ts';
import { fallbackWarning } from '../../runtime/sandbox/choice.ts';
import type { Options } from './discover/checks.ts';
import type { LabelledFence } from './document/label-fences.ts';
import { readDocument, type Document, type Example } from './document/read-document.ts';
import { runExamples, type ExampleRun } from './execute/run-examples.ts';
import { prepareFolder, type ExampleFolder } from './folder/prepare-folder.ts';
import { judgeExample, type Judged } from './judge.ts';
import { usualName } from './languages.ts';
import { withLikelyCause } from './likely-cause.ts';
import { MOST_DOCUMENT_BYTES } from './settings.ts';
import { updateOutputs } from './update.ts';
import { isSound, type Details, type Verdict } from './verdict.ts';

interface Ran {
  verdicts: Verdict[];
  warnings: Finding[];
  /** The examples that readers see. */
  judged: Judged[];
  isolated: boolean;
}

const TYPE_CHECKED_LANGUAGES = ['ts', 'tsx', 'js', 'jsx'];
const SAVE_FILE = 'mkdir -p "$(dirname "$0")" && cat "$1" >"$0"';

export async function checkDocument(options: Options, context: CheckContext): Promise<Outcome<Details>> {
  const { file, text = context.workspace.readText(file, MOST_DOCUMENT_BYTES) } = options;
  const document = await readDocument(text, options);
  if (options.isTrial) Object.assign(document.needs, { network: false, env: [] });
  const { verdicts: parsed, toTypeCheck } = await parseFences(document);
  const ran = await run(document, toTypeCheck, text, options, context).catch((error: unknown) => {
    throw error instanceof VerigraphError ? new VerigraphError(error.message, { file, ...error.place }) : error;
  });
  const verdicts = [...document.verdicts, ...parsed, ...ran.verdicts].sort((a, b) => a.line - b.line);
  const isEmpty = ran.judged.length + document.staticChecks.length === 0;
  return {
    findings: [...findingsOf(verdicts, file), ...document.findings, ...ran.warnings],
    examined: examinedCounts(document, verdicts, ran),
    ...(isEmpty && { empty: 'No fence was run, parsed or type-checked.' }),
    details: { sound: verdicts.filter(isSound) },
  };
}

/** The findings of a document that need no run. */
export async function findingsWithoutRun(options: Options, workspace: Workspace): Promise<Finding[]> {
  const document = await readDocument(workspace.readText(options.file, MOST_DOCUMENT_BYTES), options);
  return findingsOf([...document.verdicts, ...(await parseFences(document)).verdicts], options.file);
}

function findingsOf(verdicts: readonly Verdict[], file: string): Finding[] {
  return verdicts
    .filter((verdict) => !isSound(verdict))
    .map(({ status, ...rest }) => ({ rule: status, level: 'error', file, ...rest }));
}

/** A fence goes on to the type check only if it parses, since one syntax error keeps TypeScript from checking any. */
async function parseFences({ staticChecks }: Document): Promise<{ verdicts: Verdict[]; toTypeCheck: LabelledFence[] }> {
  const verdicts: Verdict[] = [];
  const toTypeCheck: LabelledFence[] = [];
  for (const labelled of staticChecks) {
    const verdict = (await import('./levels/parse-fence.ts')).parseFence(labelled);
    if (labelled.label === 'parses' || !isSound(verdict)) verdicts.push(verdict);
    else if (TYPE_CHECKED_LANGUAGES.includes(usualName(labelled.language))) toTypeCheck.push(labelled);
    else {
      const message = 'Only TypeScript and JavaScript can be type-checked.';
      verdicts.push({ line: verdict.line, status: 'unsupported-language', message, advice: 'Label it parses.' });
    }
  }
  return { verdicts, toTypeCheck };
}

async function run(
  document: Document,
  toTypeCheck: readonly LabelledFence[],
  text: string,
  options: Options,
  context: CheckContext,
): Promise<Ran> {
  if (document.examples.length + toTypeCheck.length === 0)
    return { verdicts: [], warnings: [], judged: [], isolated: true };
  const { workspace } = context;
  const { file, inferred, update } = options;
  const folder = await prepareFolder(document, options, context);
  const types = toTypeCheck.length > 0 ? await import('./levels/type-check.ts') : undefined;
  const typeCheck = types?.typeCheckExample(document, toTypeCheck, folder, inferred?.compiler);
  const examples = [...document.files.map(savingExample), ...document.examples].sort(
    (a, b) => a.fence.line - b.fence.line,
  );
  const finished = await runExamples(document, typeCheck ? [...examples, typeCheck] : examples, folder, inferred);
  const runs = finished.map((each) => withoutRunnerDetails(each, folder));
  const typeVerdicts = types?.typeVerdicts(toTypeCheck, runs.pop() as ExampleRun) ?? [];

  const byClaim = groupBy(
    runs.flatMap(({ observations }) => observations),
    ([claim]) => claim,
  );
  const observations = new Map(
    [...byClaim].map(([claim, each]) => [claim, each.map(([, observation]) => observation)]),
  );
  const judged = runs
    .map((each) => judgeExample(each, { observations, mask: (output) => maskSecrets(output, workspace.env) }))
    .filter(({ run: { example }, verdict }) => !example.isSetup || !isSound(verdict));
  const verdicts = update ? updateOutputs(workspace, file, text, judged) : judged.map(({ verdict }) => verdict);
  return {
    verdicts: [...verdicts, ...typeVerdicts].map((verdict) => ({
      ...withLikelyCause(verdict, workspace, folder, { file, inferred, needs: document.needs }),
      ...(verdict.actual && { actual: verdict.actual.replaceAll(`${workspace.root}/`, '<repository>/') }),
      line: Math.max(verdict.line, 1),
    })),
    warnings: runWarnings(runs, folder, file),
    judged: judged.filter(({ run: { example } }) => !example.isSetup),
    isolated: folder.isolated,
  };
}

/** A hidden example that writes a fence to its file, in its turn. */
function savingExample({ fence, path }: Document['files'][number]): Example {
  const language = { family: 'custom', command: ['sh', '-c', SAVE_FILE, `./${path}`], extension: 'txt' } as const;
  return { fence, language, timeoutSeconds: 30, exitCode: 0, match: 'exact', isSetup: true };
}

/** Removes what no document could show: temporary paths, and the prefix that the runner gives earlier fences' names. */
function withoutRunnerDetails(each: ExampleRun, { scratch, control, work, home }: ExampleFolder): ExampleRun {
  const clean = (text: string): string =>
    text
      .replaceAll(`${control}/`, '')
      .replaceAll(work, '<work>')
      .replaceAll(home, '<home>')
      .replaceAll(`${scratch}/repository`, '<repository>')
      .replaceAll(`${scratch}/installed/`, '/')
      .replaceAll(scratch, '<scratch>')
      .replace(/__docex\.names\.fence\d+\./g, '');
  return {
    ...each,
    outputs: each.outputs.map(clean),
    session: each.session.map((record) => ({ ...record, got: clean(record.got) })),
    observations: each.observations.map(([claim, seen]) => [
      claim,
      { ...seen, values: seen.values.map(clean), printed: clean(seen.printed) },
    ]),
  };
}

function runWarnings(runs: readonly ExampleRun[], { fallback }: ExampleFolder, file: string): Finding[] {
  const warnings = runs
    .filter(({ restarted }) => restarted)
    .map(({ example }): Finding => ({
      rule: 'shell-restarted',
      level: 'warn',
      message: "This block ended the document's shell. Later blocks kept its files, but not its state or its servers.",
      file,
      line: Math.max(example.fence.line, 1),
    }));
  if (fallback === undefined) return warnings;
  return [...warnings, { ...fallbackWarning('The examples', fallback, 'docex.sandbox'), file }];
}

/** What was proved, from the strongest evidence to none. Reports add these up over the documents. */
function examinedCounts(
  { fences }: Document,
  verdicts: readonly Verdict[],
  { judged, isolated }: Ran,
): Record<string, number> {
  const count = (...statuses: Verdict['status'][]): number =>
    verdicts.filter(({ status }) => statuses.includes(status)).length;
  const sum = (key: 'compared' | 'uncompared'): number => judged.reduce((total, each) => total + each[key], 0);
  const rare = {
    'results not compared': sum('uncompared'),
    'outside a sandbox': isolated ? 0 : judged.length,
  };
  return {
    documents: 1,
    fences: fences.length,
    'examples run': judged.length,
    'results compared': sum('compared'),
    'fences only run': judged.filter(({ compared }) => compared === 0).length,
    'fences only parsed or type-checked': count('parsed', 'typechecked', 'syntax-error', 'type-error'),
    'fences not checked': count(
      'unlabelled',
      'illustrative',
      'missing-owner',
      'bad-option',
      'orphan-output',
      'unsupported-language',
    ),
    ...Object.fromEntries(Object.entries(rare).filter(([, number]) => number > 0)),
  };
}
