import { posix } from 'node:path';
import { groupBy } from '../../../core/collections.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { MARKDOWN_FILES } from '../discover/select-documents.ts';
import type { DefaultLabel } from '../settings.ts';
import type { Candidate } from './candidates.ts';

export interface Proposal {
  /** Entries for `docex.labels`. */
  rules: DefaultLabel[];
  /** The working fences that no rule covers, which each get a label of their own. */
  labels: Candidate[];
}

/** A rule for one path. `.` is every document. */
interface Rule {
  path: string;
  language: string;
  containing: string;
  fence: Candidate;
}

/** Texts that tell a whole example from a fragment. The first is in every fence. */
const SIGNS = ['', 'import ', 'require(', '//=>', '// =>', '>>> ', '$ '];
/** A rule for a single fence is more to read than a label. */
const FEWEST_FENCES = 2;

/** Few rules that cover the working fences and no others. It takes the widest first. */
export function propose(
  workspace: Workspace,
  candidates: readonly Candidate[],
  working: ReadonlySet<Candidate>,
  tried: readonly string[],
  configured: readonly string[],
): Proposal {
  // A rule must not reach a document that was not tried. One that names a folder would add its files to the defaults.
  const isTried = new Set(tried);
  const untried = workspace.match([MARKDOWN_FILES]).filter((file) => !isTried.has(file));
  const unsafe = new Set(untried.flatMap(pathsTo));
  if (configured.every((file) => isTried.has(file)) && configured.length === tried.length) unsafe.delete('.');
  else unsafe.add('.');

  const possible = candidates.flatMap((fence) =>
    pathsTo(fence.file)
      .filter((path) => !unsafe.has(path))
      .flatMap((path) =>
        SIGNS.filter((sign) => fence.code.includes(sign) && (sign !== '$ ' || /sh|console/.test(fence.language))).map(
          (containing): Rule => ({
            path,
            containing,
            language: fence.language,
            fence,
          }),
        ),
      ),
  );
  const safe = [
    ...groupBy(possible, ({ path, language, containing }) => `${path}\0${language}\0${containing}`).values(),
  ]
    .filter((covered) => covered.every(({ fence }) => working.has(fence)))
    .sort((a, b) => b.length - a.length);
  const left = new Set(working);
  const chosen: Rule[] = [];
  for (const covered of safe) {
    if (covered.filter(({ fence }) => left.has(fence)).length < FEWEST_FENCES) continue;
    chosen.push(...covered.slice(0, 1));
    for (const { fence } of covered) left.delete(fence);
  }
  const rules = [...groupBy(chosen, ({ language, containing }) => `${language}\0${containing}`).values()].map(
    (same) => {
      const { language, containing, fence } = same[0] as Rule;
      const files = same.map(({ path }) => path).sort();
      return {
        ...(!files.includes('.') && { files }),
        language,
        ...(containing && { containing }),
        label: fence.label as string,
      };
    },
  );
  return { rules, labels: candidates.filter((fence) => left.has(fence)) };
}

/** From the root down to the file. */
function pathsTo(path: string): string[] {
  return path === '.' || path.startsWith('..') ? ['.'] : [...pathsTo(posix.dirname(path)), path];
}
