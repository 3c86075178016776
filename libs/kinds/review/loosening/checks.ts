import { posix } from 'node:path';
import { languageOf } from '../../../repo/code/languages.ts';
import { isWithin } from '../../../repo/files/paths.ts';
import { pathMatcher } from '../../../repo/files/patterns.ts';
import type { Tool } from '../../../repo/tasks/tools.ts';
import { fileRoles } from '../../../repo/tests/file-roles.ts';
import type { Change } from '../change.ts';
import type { Observation } from '../rules.ts';
import { demandsIn, restrictionsIn, targetsIn } from './check-options.ts';
import { entriesOf, type Entry, type Invocation } from './check-runs.ts';
import { productSource } from './product-source.ts';
import { shortList } from '../short-list.ts';

type Check = Invocation & { tool: Tool };

const NAMED_AS_CHECK = /(?:^|[^a-z])(?:tests?|lint|check|types|typecheck|verify|vet|spec)(?:$|[^a-z])/i;
/** Commands and actions that are known to run none of the repository's checks. */
const ONLY_PREPARES =
  /^(?:actions\/|[\w-]+\/\S*(?:setup|cache|upload|codecov|coveralls|toolchain)|(?:npm|pnpm|yarn|bun|pip3?|uv|poetry|apt-get|go|cargo) (?:ci|i|install|sync|add|update|mod|pip|fetch)\b|(?:git|curl|cp|mv|tar|touch|chmod|corepack|rustup) )/;
const LANGUAGES: Partial<Record<Tool['language'], string>> = { js: 'javascript', python: 'python', go: 'go' };

/** Finds checks that scripts, Makefiles and CI no longer run, run on less, or run without heeding the result. */
export function loosenedChecks(change: Change): Observation[] {
  const [before, after] = [entriesOf(change.base), entriesOf(change.head)];
  const joined = (label: string, entries: Entry[]): Entry => ({
    ...{ label, name: '', file: '', line: 0, isCi: true },
    invocations: entries.flatMap(({ invocations }) => invocations),
  });
  const ciOf = (entries: Map<string, Entry>): Entry =>
    joined(
      'CI',
      [...entries.values()].filter(({ isCi }) => isCi),
    );
  const ci = ciOf(after);
  const pairs = [...before].flatMap(([key, old]) => (after.has(key) ? { old, fresh: after.get(key) ?? old } : []));
  const tasks = pairs.filter(({ old }) => !old.isCi);
  // A task may hand a check over to another, as long as CI still runs it.
  const isOwnCheck = (entry: Entry, check: Check): boolean =>
    entry.name.includes(check.tool.kind) || !checksOf(ci).some(({ tool }) => tool.name === check.tool.name);

  const found = [
    ...pairs.flatMap(({ old, fresh }) => ignoredChecks(old, fresh)),
    ...tasks.flatMap(({ old, fresh }) => [
      ...emptiedTask(old, fresh),
      ...lostChecks(change, old, fresh, (check) => isOwnCheck(old, check)),
    ]),
    ...lostChecks(change, ciOf(before), ci),
    ...lostChecks(
      change,
      joined('the repository', [...before.values()]),
      joined('the repository', [...after.values()]),
    ),
  ];
  // One edit to a script shows in every task that calls it. The first of them is reported.
  const keyOf = ({ before: text }: Observation): string => text ?? '';
  const firm = found.filter(({ isDoubtful }) => !isDoubtful);
  return [...firm, ...found].filter(
    (one, index, all) => all.findIndex((other) => keyOf(other) === keyOf(one)) === index,
  );
}

function checksOf({ invocations }: Entry): Check[] {
  return invocations.filter((it): it is Check => it.tool !== undefined && !it.isIgnored);
}

function ignoredChecks(old: Entry, fresh: Entry): Observation[] {
  const isSame = (a: Invocation, b: Invocation): boolean =>
    a.tool ? a.tool.name === b.tool?.name && a.folder === b.folder : a.text === b.text;
  const count = ({ invocations }: Entry, like: Invocation, isIgnored: boolean): number =>
    invocations.filter((it) => isSame(it, like) && it.isIgnored === isIgnored).length;
  return fresh.invocations.flatMap((now): Observation[] => {
    // A command of the repository's own counts as a check when it is all that a step with such a name does.
    const isAlone = fresh.invocations.filter(({ step }) => step === now.step).length === 1;
    const isCheck =
      now.tool !== undefined ||
      (isAlone && NAMED_AS_CHECK.test(fresh.isCi ? `${now.step.name ?? ''} ${now.step.script}` : fresh.name));
    if (!now.isIgnored || !isCheck) return [];
    if (count(fresh, now, true) <= count(old, now, true) || count(fresh, now, false) >= count(old, now, false))
      return [];
    const was = old.invocations.find((it) => isSame(it, now) && !it.isIgnored);
    const isInStep = was?.step.script !== now.step.script || now.step.ignoresFailure === true;
    return [
      {
        rule: 'check-ignored',
        message: `A failure of \`${now.tool?.name ?? now.text}\` no longer fails ${fresh.label}.`,
        ...(isInStep ? { file: fresh.file, line: now.step.line } : { file: now.file, line: now.line }),
        before: was?.text,
        after: now.step.ignoresFailure || !isInStep ? `${now.text}  (its status is ignored)` : now.step.script,
      },
    ];
  });
}

/** A task such as "test" that ran a script of the repository's own, and now runs nothing. */
function emptiedTask(old: Entry, fresh: Entry): Observation[] {
  const [first] = old.invocations;
  if (!first || fresh.invocations.length > 0 || !NAMED_AS_CHECK.test(old.name)) return [];
  return [
    {
      rule: 'check-removed',
      message: `Nothing is run any more by ${old.label}.`,
      file: fresh.file,
      line: fresh.line,
      before: first.text,
      after: '',
    },
  ];
}

function lostChecks(
  change: Change,
  old: Entry,
  fresh: Entry,
  isWanted: (check: Check) => boolean = () => true,
): Observation[] {
  const [oldChecks, freshChecks] = [checksOf(old), checksOf(fresh)];
  const isUnchanged = (check: Check): boolean =>
    freshChecks.some(
      (it) => it.text === check.text && it.folder === check.folder && it.isConditional <= check.isConditional,
    );
  // The check may have moved into a script or an action that cannot be read.
  const hasUnknownCommand = fresh.invocations.some(
    (it) => !it.tool && !ONLY_PREPARES.test(it.text) && !old.invocations.some(({ text }) => text === it.text),
  );

  return oldChecks.flatMap((check): Observation[] => {
    if (isUnchanged(check) || !isWanted(check) || !change.head.isFolder(check.folder)) return [];
    const { tool } = check;
    const reaches = ({ folder }: Check): boolean =>
      folder === '.' || isWithin(folder, check.folder) || !change.base.isFolder(folder);
    const same = freshChecks.filter((it) => it.tool.name === tool.name && reaches(it));
    if (same.length > 0) {
      const wasSplit = same.length > oldChecks.filter((it) => it.tool.name === tool.name && reaches(it)).length;
      return narrowing(change, check, same, fresh.label).map((it) => ({
        ...it,
        isDoubtful: it.isDoubtful || wasSplit,
      }));
    }
    const alike = freshChecks.filter(
      (it) => (it.tool.kind === tool.kind && tool.kind !== 'other') || it.tool.name === 'verigraph verify',
    );
    if (alike.some((it) => !oldChecks.some((known) => known.tool.name === it.tool.name && known.folder === it.folder)))
      return [];
    if (filesFor(change, tool, check.folder).length === 0 && LANGUAGES[tool.language]) return [];
    const isMinor = tool.kind === 'format' || (tool.kind === 'other' && !tool.name.startsWith('verigraph'));
    const isCoveredToo =
      tool.kind !== 'test' &&
      alike.some((it) => it.tool.language === tool.language && it.tool.kind === tool.kind && tool.kind !== 'other');
    const place = fresh.file
      ? fresh
      : [...change.files].some(({ path }) => path === check.file)
        ? check
        : (old.isCi && jobStepOf(change, check)) || check;
    return [
      {
        rule: 'check-removed',
        message: `\`${tool.name}\` is no longer run by ${fresh.label}.`,
        file: place.file,
        line: place.line,
        before: check.text,
        after: '',
        isDoubtful: hasUnknownCommand || isMinor || isCoveredToo,
      },
    ];
  });
}

/** Where the base's CI called the check, if the change edits that workflow. */
function jobStepOf(change: Change, { step }: Check): { file: string; line: number } | undefined {
  const file = change.files.find(
    ({ path }) =>
      /^\.git(?:hub|lab)/.test(path) &&
      change.text('base', path).includes(step.uses ?? step.script.split('\n', 1)[0] ?? ''),
  );
  return file && { file: file.path, line: step.line };
}

function narrowing(change: Change, check: Check, successors: readonly Check[], label: string): Observation[] {
  const { tool, args } = check;
  const [known, demands] = [restrictionsIn(args, tool.kind), demandsIn(args)];
  const loosenedBy = (fresh: Check): string | undefined => {
    const [restriction] = restrictionsIn(fresh.args, tool.kind).filter((it) => !known.includes(it));
    const [demand] =
      [...demands].find(([option, level]) => (demandsIn(fresh.args).get(option) ?? -Infinity) < level) ?? [];
    if (restriction) return `it now has \`${restriction}\``;
    return demand && `\`${demand}\` was ${demandsIn(fresh.args).has(demand) ? 'loosened' : 'dropped'}`;
  };
  const covered = new Set(successors.flatMap((fresh) => filesCheckedBy(change, fresh)));
  const leftOut = filesCheckedBy(change, check).filter((file) => !covered.has(file));
  const [successor = check] = successors.toSorted(
    (a, b) => Number(b.file === check.file) - Number(a.file === check.file),
  );
  const cause =
    (successors.every(loosenedBy) ? loosenedBy(successor) : undefined) ??
    (leftOut.length > 0 ? `it now leaves out ${shortList(leftOut)}` : undefined);
  const isConditional = !check.isConditional && successors.every((it) => it.isConditional);
  if (!cause && !isConditional) return [];
  return [
    {
      rule: 'check-narrowed',
      message: `\`${tool.name}\` checks less in ${label}: ${cause ?? 'it now runs only under a condition'}.`,
      file: successor.file,
      line: successor.line,
      before: check.text,
      after: successor.text,
      isDoubtful: !cause,
    },
  ];
}

/** The head's files that a command names, or all those of its kind when it names none. */
function filesCheckedBy(change: Change, { tool, args, folder }: Check): string[] {
  const all = filesFor(change, tool, folder);
  const named = targetsIn(args, tool.kind).flatMap((word) => {
    // Compiled tests are named by their place in the build's output.
    const pattern = posix.join(
      folder,
      word.replace(/\/?\.\.\.$|::.*/, '').replace(/^(?:\.\/)?(?:dist|build|out)\/(.*)\.[cm]?js$/, '$1.*') || '.',
    );
    return word === tool.name.split(' ')[1] || word.includes('$') ? [] : all.filter(pathMatcher([pattern]));
  });
  // A command may name only files that were moved, or that are no source of the product.
  const isCode = (word: string): boolean =>
    (languageOf(word) !== undefined && !word.includes('config')) ||
    [change.base, change.head].some((side) => side.isFolder(posix.join(folder, word)));
  return named.length > 0 || (tool.kind !== 'test' && targetsIn(args, tool.kind).some(isCode)) ? named : all;
}

function filesFor(change: Change, { kind, language }: Tool, folder: string): string[] {
  const roleOf = fileRoles(change.head);
  const files = kind === 'test' ? change.head.files.filter((file) => roleOf(file) === 'test') : productSource(change);
  return files.filter(
    (file) =>
      (folder === '.' || isWithin(folder, file)) && (!LANGUAGES[language] || languageOf(file) === LANGUAGES[language]),
  );
}
