import { maskSecrets } from '../../../core/secrets.ts';
import type { Workspace } from '../../../core/workspace.ts';
import type { ResultFile } from '../../../repo/results/model.ts';
import { CaseIds } from '../../../repo/specs/case-ids.ts';
import type { Specs } from '../../../repo/specs/model.ts';
import type { ProjectPlan } from '../plan.ts';
import { CaseResults } from './case-results.ts';
import { CaseChooser } from './choose-case.ts';
import { matchRecords } from './match-records.ts';
import { matchTests } from './match-tests.ts';
import { noteLooseLinks } from './problems.ts';
import { References } from './references.ts';
import type { SourceTests } from './source-tests.ts';

/** Gives each case the results of its tests. */
export async function matchResults(
  workspace: Workspace,
  project: ProjectPlan,
  specs: Specs,
  { files, runnerPassed }: { files: readonly ResultFile[]; runnerPassed: boolean },
): Promise<CaseResults> {
  const results = new CaseResults(specs.cases.length);
  const ids = new CaseIds(project.idPattern);
  const chooser = new CaseChooser(specs);
  for (const file of files) matchRecords(file, { specs, ids, chooser }, results);

  if (files.some(({ tests }) => tests.length > 0)) {
    const references = new References(specs, ids, (text) => maskSecrets(text, workspace.env));
    const needsSources =
      references.readsComments || files.some(({ tests }) => tests.some((test) => test.mayHavePassed));
    const sources = needsSources
      ? new (await import('./source-tests.ts')).SourceTests(workspace, project.folder)
      : undefined;
    for (const file of files) matchTests(file, { specs, references, chooser, sources, runnerPassed }, results);
    if (sources && references.readsComments) noteUnusedComments(sources, references, results);
  }
  results.dropPartialOutlines();
  for (const file of files) noteUnreadFormat(file, results);
  return results;
}

/** Says why a link that the user wrote did not count. */
function noteUnusedComments(sources: SourceTests, references: References, results: CaseResults): void {
  for (const { message, place } of sources.unreadable) {
    const text = `${message} The links in its comments are not counted.`;
    results.problems.set(`unread ${place.file}`, {
      rule: 'gate/unread-test-file',
      level: 'warn',
      ...place,
      message: text,
    });
  }
  for (const [file, header] of sources.headers) {
    const unproved = references
      .inComment(header)
      .filter(({ candidates }) => candidates.length > 0 && candidates.every((it) => !it.manual && !results.of(it)));
    if (unproved.length > 0) noteLooseLinks(results, file, [...new Set(unproved.map(({ id }) => id))]);
  }
}

function noteUnreadFormat({ file, unread }: ResultFile, results: CaseResults): void {
  if (!unread) return;
  const cause = `This file holds test results in a format that the gate does not read (${unread.format})`;
  const advice = 'Have its runner write JUnit XML, or leave it out of "gate.results".';
  if (unread.showsFailure)
    results.otherFailures.push({ name: file, error: `${cause}, and shows a failure. ${advice}`, file });
  else results.problems.set(file, { rule: 'gate/unread-results', level: 'warn', message: `${cause}.`, advice, file });
}
