// A generated header, a mark in `.gitattributes` or a move into another folder takes a file out of the doctor's checks.
// Only a comparison with the merge base can tell that from a file that was never the project's own.

import { groupBy } from '../../../core/collections.ts';
import { VerigraphError } from '../../../core/error.ts';
import type { Finding } from '../../../core/finding.ts';
import { plural } from '../../../core/plural.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { languageOf } from '../../../repo/code/languages.ts';
import { readCode } from '../../../repo/code/read-code.ts';
import { nameOf } from '../../../repo/files/matcher.ts';
import { fileRoles } from '../../../repo/tests/file-roles.ts';
import { hasGeneratedHeader } from '../../../repo/tests/generated-header.ts';
import { hasTestName, isForTests, isInTestFolder, isMaintained } from '../../../repo/tests/path-roles.ts';
import { scanText } from '../code/scan-text.ts';
import { exemptionFinder } from '../exemptions.ts';
import { checkOfRule, RATCHETED_RULES } from '../rules.ts';
import { exemptionsIn } from './new-exemptions.ts';

type Treatment = 'source' | 'test code' | 'generated' | 'vendored' | 'a fixture';

const MOST_NAMED = 5;
const COUNTED: readonly string[] = [...RATCHETED_RULES, 'test-only'];

/** An error for a file that left the checks and gained debt, and a warning for the other files that left them. */
export function newlyLeftOut(workspace: Workspace, base: Workspace, changed?: ReadonlySet<string>): Finding[] {
  const [present, earlier] = [new Set(workspace.files), new Set(base.files)];
  const gone = groupBy(
    base.files.filter((path) => !present.has(path) && languageOf(path)),
    stemOf,
  );
  const isExempt = exemptionFinder(exemptionsIn(workspace));
  const errors: Finding[] = [];
  const others: { path: string; now: Treatment }[] = [];

  const candidates = workspace.files.flatMap((path) => {
    if (!languageOf(path)) return [];
    if (changed && !changed.has(path) && treatmentByRole(workspace, path) === treatmentByRole(base, path)) return [];
    const now = treatmentOf(workspace, path);
    const source = earlier.has(path)
      ? path
      : gone.get(stemOf(path))?.find((old) => languageOf(old) === languageOf(path));
    const hasLeft = now !== 'source' && (source === undefined || mayHaveLeft(treatmentByRole(base, source), now));
    return hasLeft ? [{ path, now, source }] : [];
  });
  base.preload?.(candidates.flatMap(({ source }) => source ?? []));

  for (const { path, now, source } of candidates) {
    const before = source === undefined ? undefined : treatmentOf(base, source);
    if (source === undefined || before === undefined) {
      if (now === 'generated' || now === 'vendored') others.push({ path, now });
    } else if (mayHaveLeft(before, now)) {
      const debtOf = (side: Workspace, file: string): Map<string, { line: number }[]> => {
        const { signals } = scanText({ path: file, isTest: before === 'test code' }, textOf(side, file));
        return groupBy(
          signals.filter(({ kind, skip }) => COUNTED.includes(kind) && !skip?.conditional),
          ({ kind }) => kind,
        );
      };
      const [was, is] = [debtOf(base, source), debtOf(workspace, path)];
      const grown = [...is].find(
        ([rule, all]) => all.length > (was.get(rule)?.length ?? 0) && !isExempt(checkOfRule(rule), rule, path),
      );
      if (grown) errors.push(hiddenDebt(path, now, grown[0], grown[1].at(-1)?.line));
      else if (now !== 'test code' || is.size > 0) others.push({ path, now });
    }
  }
  return [
    ...errors,
    ...[...groupBy(others, ({ now }) => now)].map(([now, files]) =>
      leftOut(
        now,
        files.map(({ path }) => path),
      ),
    ),
  ];
}

function hiddenDebt(file: string, now: Treatment, rule: string, line?: number): Finding {
  return {
    rule: 'hidden-debt',
    level: 'error',
    message: `Since the merge base this file gained a finding of ${rule}, and the doctor now takes it for ${now}.`,
    advice: `Remove the finding, or undo what marks the file as ${now}. If the mark is right, exempt ${rule} for the file in verigraph.json.`,
    file,
    line,
  };
}

function leftOut(now: Treatment, paths: readonly string[]): Finding {
  const named = `${paths.slice(0, MOST_NAMED).join(', ')}${paths.length > MOST_NAMED ? ' and others' : ''}`;
  const message = `Since the merge base, the doctor takes ${plural(paths.length, 'more code file')} for ${now}: ${named}.`;
  return {
    rule: 'left-out',
    level: 'warn',
    message,
    advice: 'Check in review that this is right.',
    file: paths[0],
    line: 1,
  };
}

function mayHaveLeft(before: Treatment, now: Treatment): boolean {
  return before !== now && (before === 'source' || before === 'test code');
}

function treatmentOf(workspace: Workspace, path: string): Treatment {
  const treatment = treatmentByRole(workspace, path);
  return mayHaveLeft(treatment, 'generated') && hasGeneratedHeader(textOf(workspace, path)) ? 'generated' : treatment;
}

function treatmentByRole(workspace: Workspace, path: string): Treatment {
  const role = fileRoles(workspace)(path);
  if (isMaintained(role)) return isForTests(role) || isInTestFolder(path) ? 'test code' : 'source';
  return role === 'generated' || role === 'vendored' ? role : 'a fixture';
}

/** A moved or renamed file usually keeps the start of its name, as `cart.ts` does in `vendor/cart.gen.ts`. */
function stemOf(path: string): string {
  return `${nameOf(path).split('.')[0]} ${hasTestName(path)}`;
}

function textOf(workspace: Workspace, path: string): string {
  try {
    return readCode(workspace, path);
  } catch (error) {
    if (error instanceof VerigraphError) return '';
    throw error;
  }
}
