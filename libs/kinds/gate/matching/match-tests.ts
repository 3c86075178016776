import { memoised } from '../../../core/collections.ts';
import type { ResultFile, TestResult } from '../../../repo/results/model.ts';
import type { Case, Specs } from '../../../repo/specs/model.ts';
import type { CaseResults } from './case-results.ts';
import type { CaseChooser, TestPlace } from './choose-case.ts';
import { noteAmbiguity, noteSameName, noteUnknownLink } from './problems.ts';
import type { Reference, References } from './references.ts';
import type { SourceTest, SourceTests } from './source-tests.ts';

export interface MatchContext {
  specs: Specs;
  references: References;
  chooser: CaseChooser;
  sources?: SourceTests;
  /** The runner is known to have exited 0, so it took a failure that a pass follows for a retry. */
  runnerPassed: boolean;
}

/** The names of the suites, where a runner puts them before the test's own. Go joins them with slashes. */
const OUTER_NAMES = /^.*(?= [>›] |::)|^Test\S*(?=\/)/s;

/** Adds the tests of a report to the cases that their names or comments link them to. */
export function matchTests({ file, tests }: ResultFile, context: MatchContext, results: CaseResults): void {
  const { specs, references, chooser } = context;
  // Class and suite names repeat for every test in them.
  const inSuiteName = new Map<string, Reference[]>();

  for (const test of tests) {
    if (test.mayBeRetried && context.runnerPassed) continue;
    const { name, error } = test;
    const sources = context.sources?.find(test, file) ?? [];
    const source = sources.length === 1 ? sources[0] : undefined;
    const status =
      test.mayHavePassed && sources.length > 0 && !sources.some(({ isTodo }) => isTodo) ? 'pass' : test.status;
    const named = { name, file: source?.file ?? file, line: source?.line };
    const found = references.inName(name);
    for (const label of [test.classname, ...test.properties, ...test.suites]) {
      if (label !== name) found.push(...memoised(inSuiteName, label, () => references.inSuiteName(label)));
    }
    for (const comment of source?.comments ?? []) found.push(...references.inComment(comment));
    const unsure = source
      ? undefined
      : sources.find(({ comments }) => references.inComment(comments.join('\n')).length > 0);
    if (unsure) noteSameName(results, { name, file: unsure.file, line: unsure.line });

    const linked = new Set<Case>();
    const unclear: (readonly Case[])[] = [];
    for (const reference of found) {
      if (reference.candidates.length === 0) {
        noteUnknownLink(results, reference.id, named);
        continue;
      }
      const { cases, isClear } = chooser.choose(reference, () => placeOf(test, file, source));
      if (!isClear && cases.some(({ manual }) => !manual)) unclear.push(cases);
      // A skipped placeholder for a manual case claims nothing, and neither does a test that cites a success criterion.
      const isClaim = ({ manual, feature }: Case): boolean =>
        !manual || (status !== 'skip' && feature.format === 'test-cases');
      for (const subject of isClear ? cases.filter(isClaim) : []) {
        if (linked.has(subject)) continue;
        linked.add(subject);
        results.add({ subject, status, hasPass: status === 'pass', error, file });
        if (subject.feature.format !== 'gherkin') continue;
        const expected = cases.reduce((sum, { examples }) => sum + (examples?.length ?? 1), 0);
        results.countRun(subject, expected, file);
      }
    }
    for (const cases of unclear) if (!cases.some((it) => linked.has(it))) noteAmbiguity(results, specs, cases, named);
    if (linked.size > 0) continue;
    for (const id of references.unknownIn(name)) results.unknownInNames.set(id, file);
    if (status === 'fail') results.otherFailures.push({ name: name || '(unnamed)', error: error ?? '', file });
  }
}

function placeOf(test: TestResult, resultsFile: string, source?: SourceTest): TestPlace {
  const { name, classname, suites, properties } = test;
  const file = source?.file ?? test.file ?? [classname, ...suites].find((label) => /^\S+\/\S+\.\w+$/.test(label));
  const outerNames = OUTER_NAMES.exec(name) ?? [];
  // jest repeats the test's name as its class.
  const reported = [...(classname === name ? [] : [classname]), ...suites, ...outerNames];
  const containers = [...(file ? [file] : []), ...reported, ...(source?.suites ?? [])];
  return {
    statements: [...(source?.comments ?? []), name, ...properties, ...containers, source?.header ?? ''],
    containers,
    paths: [...(file ? [file] : []), resultsFile],
    name,
  };
}
