import type { Finding } from '../../../core/finding.ts';
import type { CheckContext } from '../../../core/kind.ts';
import { CONFIG_FILE } from '../../../repo/files/paths.ts';
import type { Change, Side } from '../change.ts';
import type { Symbols } from '../code/symbols.ts';
import { identifiersIn } from '../code/tokens.ts';
import { expectationOf, type ExampleChange, type PlacedExample } from '../loosening/examples.ts';
import type { ExampleRun, OtherKinds } from '../other-kinds.ts';
import { notJudged } from '../rules.ts';
import { MixedCopy } from './mixed-copy.ts';
import type { Verdicts } from './replay-tests.ts';
import { cannotLoad } from './runner-output.ts';

/** Runs the base's version of each changed example on the new code, and on the old code if it fails. */
export async function replayExamples(
  change: Change,
  examples: readonly ExampleChange[],
  symbols: Symbols,
  kinds: OtherKinds,
  context: CheckContext,
): Promise<Verdicts> {
  const verdicts: Verdicts = { observations: [], remarks: [] };
  const files = [...new Set(examples.map(({ before }) => before.file))];
  // The examples have a sandbox of their own, which takes what they need from this copy.
  const { root, env } = context.workspace;
  const copy = new MixedCopy(change, new Map([CONFIG_FILE, ...files].map((path) => [path, {}])), {
    root,
    env,
    parent: context.scratch(),
  });
  const runOn = async (code: Side, documents: readonly string[]): Promise<ExampleRun[]> => {
    copy.arrange({ code, tests: 'base' });
    const runs: ExampleRun[] = [];
    for (const file of documents) runs.push(await kinds.runExamples(copy.folder, file, context));
    return runs;
  };
  const runs = await runOn('head', files);
  const onNewCode = runs.flatMap(({ failures }) => failures);
  // Without a build of the base, an example is taken to have passed there, as the base's own checks demanded.
  const toCompare = files.filter((_, index) => runs[index]?.failures.length && !runs[index].usesBuild);
  const onOldCode = toCompare.length > 0 ? (await runOn('base', toCompare)).flatMap(({ failures }) => failures) : [];

  for (const { before, after } of examples) {
    const failure = onNewCode.find((finding) => isAbout(finding, before));
    if (!failure) continue;
    const { file, line } = after ?? before;
    const names = [...identifiersIn(before.code), ...before.code.split(/\W+/)];
    const usesRemoved = names.some((name) => symbols.removed.has(name));
    const isOnGoneName =
      usesRemoved || names.some((name) => symbols.renamed.has(name)) || cannotLoad(failure.actual ?? '');
    const keepsOutput = after
      ? expectationOf(after) === expectationOf(before)
      : usesRemoved || cannotLoad(failure.actual ?? '');
    if (onOldCode.some((old) => isAbout(old, before))) {
      verdicts.remarks.push(
        notJudged("Inconclusive: the base's example fails on the base's code too.", { file, line }),
      );
    } else if (isOnGoneName && keepsOutput) {
      verdicts.remarks.push(
        notJudged("Not judged: the base's example uses something that the change renamed or removed.", { file, line }),
      );
    } else {
      verdicts.observations.push({
        rule: 'base-example-fails',
        message: "The base's version of an example fails on the new code.",
        detail: [failure.message, ...(failure.actual?.trim().split('\n').slice(-5) ?? [])].join('\n'),
        file,
        line,
        before: `${before.code}${expectationOf(before)}`,
        after: after ? `${after.code}${expectationOf(after)}` : '',
      });
    }
  }
  return verdicts;
}

/** A finding names the fence's first line, or the line inside it that states a wrong result. */
function isAbout({ file, line = 0 }: Finding, example: PlacedExample): boolean {
  return file === example.file && line >= example.line && line <= example.line + example.code.split('\n').length;
}
