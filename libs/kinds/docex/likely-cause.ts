import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { leavesRoot } from '../../repo/files/paths.ts';
import type { Workspace } from '../../core/workspace.ts';
import type { Needs } from './settings.ts';
import { linkedPackageNamed } from './stage/installed-packages.ts';
import type { Stage } from './stage/prepare-stage.ts';
import { isSound, type Verdict } from './verdict.ts';

const NOT_FOUND =
  /not found|could not resolve "|no such file|cannot (?:find|open|access)|can't (?:open|cd)|no module named|ENOENT/i;
const NO_NETWORK =
  /could not resolve (?:host|proxy)|name resolution|network is unreachable|getaddrinfo|EAI_AGAIN|ENETUNREACH/i;
const DECLARE = 'under docex.inputs, in the front matter or in verigraph.json, or name its build in dependsOn';
const MOST_WORDS = 200;

/** Replaces the advice when a failure looks like the work of the isolation, which the example's author cannot see. */
export function withLikelyCause(verdict: Verdict, workspace: Workspace, stage: Stage, needs: Needs): Verdict {
  const { actual = '' } = verdict;
  if (isSound(verdict)) return verdict;
  if (stage.isolated && !needs.network && NO_NETWORK.test(actual)) {
    return { ...verdict, advice: 'The sandbox cuts the network. If the example needs it, set "network: true".' };
  }
  const complaints = actual.split('\n').filter((line) => NOT_FOUND.test(line));
  const words = complaints.flatMap((line) => line.replaceAll('<work>/', ' ').match(/[\p{L}\p{N}@_./-]+/gu) ?? []);
  for (const word of new Set(words.slice(0, MOST_WORDS))) {
    const advice = undeclared(word, workspace, stage, /no module named/i.test(actual));
    if (advice) return { ...verdict, advice };
  }
  return verdict;
}

function undeclared(word: string, workspace: Workspace, stage: Stage, isModule: boolean): string | undefined {
  const isMissing = (path: string): boolean =>
    !leavesRoot(path) && existsSync(workspace.absolute(path)) && !existsSync(join(stage.work, path));
  const linked = stage.installations.map((installation) => linkedPackageNamed(installation, word)).find(Boolean);
  if (linked) {
    const [name, folder] = linked;
    return `"${name}" is repository code. Declare ${folder === '.' ? 'package.json and its files' : folder} ${DECLARE}.`;
  }
  if (isMissing('package.json') && isOwnPackage(word, workspace))
    return `"${word}" is this repository's own package. Declare package.json and the files that it exports ${DECLARE}.`;
  const [top = ''] = word.split('.');
  const modules = isModule && top ? [top, `${top}.py`, `src/${top}`, `src/${top}.py`] : [];
  const path = [word, ...modules].map((each) => posix.normalize(each)).find(isMissing);
  return path && `${path} is in the repository, but examples see only what is declared. Declare it ${DECLARE}.`;
}

function isOwnPackage(word: string, workspace: Workspace): boolean {
  const [name] = /^(?:@[^/]+\/)?[^/]+/.exec(word) ?? [];
  try {
    return name !== undefined && (JSON.parse(workspace.readText('package.json')) as { name?: unknown }).name === name;
  } catch {
    return false;
  }
}
