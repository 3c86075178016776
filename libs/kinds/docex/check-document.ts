import { VerigraphError } from '../../core/error.ts';
import type { Finding } from '../../core/finding.ts';
import type { CheckContext } from '../../core/kind.ts';
import type { Outcome } from '../../core/result.ts';
import { fallbackWarning } from '../../runtime/sandbox/choice.ts';
import { MOST_DOCUMENT_BYTES, type Options } from './checks.ts';
import { declaredNeeds } from './document/declared-needs.ts';
import { readDocument, type Example } from './document/read-document.ts';
import { runExamples, type ExampleRun } from './execute/run-examples.ts';
import { withLikelyCause } from './likely-cause.ts';
import { judgeExample } from './judge.ts';
import { languageTable } from './languages.ts';
import { mergeNeeds, type Needs } from './settings.ts';
import { prepareStage, type Stage } from './stage/prepare-stage.ts';
import { updateOutputs } from './update.ts';
import { isSound, type Details, type Verdict } from './verdict.ts';

interface Performance {
  verdicts: Verdict[];
  warnings: Finding[];
  examined: Record<string, number>;
}

export async function checkDocument(options: Options, context: CheckContext): Promise<Outcome<Details>> {
  const { file } = options;
  const text = context.workspace.readText(file, MOST_DOCUMENT_BYTES);
  const needs = mergeNeeds([options.needs, await declaredNeeds(text, file)]);
  const conventions = { languages: languageTable(options.languages), defaultOwner: options.defaultOwner };
  const document = await readDocument(text, file, conventions);
  const ran = await perform(document.examples, text, needs, options, context).catch((error: unknown) => {
    throw error instanceof VerigraphError ? new VerigraphError(error.message, { file, ...error.place }) : error;
  });
  const verdicts = [...document.verdicts, ...ran.verdicts].sort((a, b) => a.line - b.line);
  const failures = verdicts.filter((verdict) => !isSound(verdict));
  const illustrative = verdicts.filter(({ status }) => status === 'illustrative').length;
  return {
    findings: [
      ...failures.map(({ status, ...rest }): Finding => ({ rule: status, level: 'error', file, ...rest })),
      ...document.warnings,
      ...ran.warnings,
    ],
    examined: { documents: 1, fences: document.fenceCount, ...ran.examined, ...(illustrative > 0 && { illustrative }) },
    details: { sound: verdicts.filter(isSound) },
  };
}

async function perform(
  examples: readonly Example[],
  text: string,
  needs: Needs,
  { file, sandbox, update }: Options,
  context: CheckContext,
): Promise<Performance> {
  if (examples.length === 0) return { verdicts: [], warnings: [], examined: { 'examples run': 0 } };
  const { workspace } = context;
  const stage = prepareStage(examples, needs, sandbox, context);
  const runs = (await runExamples(examples, stage, needs.session)).map((run) => ({
    ...run,
    outputs: run.outputs.map((output) => withoutTemporaryPaths(output, stage)),
  }));
  const judged = runs.map((run) => ({ run, verdict: judgeExample(run.example, run) }));
  const verdicts = update ? updateOutputs(workspace, file, text, judged) : judged.map(({ verdict }) => verdict);
  const compared = examples.filter(({ expectation, transcript }) => expectation ?? transcript).length;
  return {
    verdicts: verdicts.map((verdict) => ({
      ...withLikelyCause(verdict, workspace, stage, needs),
      ...(verdict.actual && { actual: verdict.actual.replaceAll(`${workspace.root}/`, '<repository>/') }),
    })),
    warnings: runWarnings(runs, stage, file),
    examined: {
      'examples run': examples.length,
      'with output compared': compared,
      'with exit code only': examples.length - compared,
      ...(!stage.isolated && { 'outside a sandbox': examples.length }),
    },
  };
}

/** They differ in every run, so no document could show them. */
function withoutTemporaryPaths(output: string, { scratch, control, work, home }: Stage): string {
  if (!output.includes(scratch)) return output;
  return output
    .replaceAll(`${control}/`, '')
    .replaceAll(work, '<work>')
    .replaceAll(home, '<home>')
    .replaceAll(scratch, '<scratch>');
}

function runWarnings(runs: readonly ExampleRun[], { fallback }: Stage, file: string): Finding[] {
  const warnings = runs
    .filter(({ restarted }) => restarted)
    .map(({ example }): Finding => ({
      rule: 'shell-restarted',
      level: 'warn',
      message: "This block ended the document's shell. Later blocks kept its files, but not its state or its servers.",
      file,
      line: example.fence.line,
    }));
  if (fallback === undefined) return warnings;
  return [...warnings, { ...fallbackWarning('The examples', fallback, 'docex.sandbox'), file }];
}
