import { memoised } from '../../../core/collections.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { withCode } from '../error.ts';
import { CaseIds } from '../specs/case-ids.ts';
import type { Specs } from '../specs/model.ts';
import { readJsonl } from './jsonl.ts';
import type { JunitTest } from './junit.ts';
import { Ledger } from './ledger.ts';
import { isXml } from './result-files.ts';
import { TestNames } from './test-names.ts';

export async function readResults(
  workspace: Workspace,
  files: readonly string[],
  specs: Specs,
  idPattern?: string,
): Promise<Ledger> {
  const ledger = new Ledger(specs.cases);
  const ids = new CaseIds(idPattern);
  let names: TestNames | undefined;
  for (const file of files) {
    const text = withCode('INVALID_TEST_RESULTS', () => workspace.readText(file));
    if (isXml(file, text)) {
      const { parseJunit } = await import('./junit.ts');
      const tests = withCode('INVALID_TEST_RESULTS', () => parseJunit(text, file));
      addJunit(tests, file, (names ??= new TestNames(specs.cases.keys(), ids)), specs, ledger);
    } else if (ledger.results.length === 0) readJsonl(text, file, ids, ledger);
    else {
      // The file's own reruns are settled before it meets the other files.
      const own = new Ledger(new Map());
      readJsonl(text, file, ids, own);
      for (const result of own.results) ledger.record(result);
      for (const line of own.invalid) ledger.invalid.push(line);
    }
  }
  return ledger;
}

function addJunit(tests: JunitTest[], file: string, names: TestNames, specs: Specs, ledger: Ledger): void {
  // Class and suite names repeat for every test in them.
  const shared = new Map<string, string[]>();
  for (const { name, labels, status, error } of tests) {
    const found = labels.flatMap((label) =>
      label === name ? names.definedIn(label) : memoised(shared, label, () => names.definedIn(label)),
    );
    for (const id of found) {
      // A skipped placeholder for a manual case claims nothing.
      if (status !== 'skip' || !specs.cases.get(id)?.manual) ledger.record({ id, status, error, file });
    }
    if (found.length > 0) continue;
    for (const id of names.unknownIn(name)) ledger.unknownInNames.set(id, file);
    if (status === 'fail') ledger.otherFailures.push({ name: name || '(unnamed)', error: error ?? '', file });
  }
}
