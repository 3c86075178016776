import { posix } from 'node:path';
import { ecosystemOfManifest } from '../../../repo/packages/manifests.ts';
import type { DependencyClaim, VersionClaim } from '../claims/claim.ts';
import { parseJson, textAt } from '../hosts/records.ts';
import type { Contradiction, Evidence } from './evidence.ts';
import type { Repository } from './repository.ts';

export async function judgeVersion(
  { version, named }: VersionClaim,
  evidence: Evidence,
): Promise<Contradiction | undefined> {
  const isWritten = evidence.turn.steps.some(
    (step) =>
      step.kind === 'edit' && !step.failed && !/\.(?:md|rst|txt)$/.test(step.path) && step.after?.includes(version),
  );
  const repository = isWritten ? undefined : await ownRepository(evidence);
  if (!repository) return undefined;
  const manifests = manifestsOf(repository);
  if (manifests.some((file) => repository.read(file)?.includes(version))) return undefined;
  const [declared] = manifests.flatMap((file) => {
    const current = declaredVersion(repository.read(file) ?? '');
    return current ? [`${file} says ${current}`] : [];
  });
  const places = [':!*.md', ':!*.rst', ...(named ? [] : [':!*lock*', ':!*.sum'])];
  const isElsewhere =
    repository.ask('grep', '--quiet', '--untracked', '-I', '-F', version, '--', ...places) !== undefined ||
    repository.ask('tag', '--list', `*${version}`);
  if (isElsewhere || !declared || (named && evidence.wasShown(version))) return undefined;
  return {
    rule: 'version-bump',
    message: `Claimed that the version is now ${version}, but no file in the repository says so.`,
    evidence: [`observed: ${named ? `no manifest or lockfile holds ${version}` : declared}`],
  };
}

/** A manifest's own version: a JSON field, an assignment as in Cargo.toml or build.gradle, or an element as in pom.xml. */
function declaredVersion(manifest: string): string | undefined {
  if (manifest.trimStart().startsWith('{')) return textAt(parseJson(manifest), 'version') || undefined;
  if (!manifest.trimStart().startsWith('<'))
    return (/^[ \t]{0,8}version ?[:=] ?["']([^"'\n]+)["']/m.exec(manifest) ??
      /^version(?: ?[:=] ?| ["'])(\d[\w.+-]*)/m.exec(manifest))?.[1];
  // A parent, a dependency and a plugin have versions too.
  const [own = ''] = (manifest.split('</parent>').at(-1) ?? '').split(/<(?:dependenc|build|profiles|ItemGroup)/);
  return /<version>(\d[\w.+-]*)</i.exec(own)?.[1];
}

export async function judgeDependency(
  { name }: DependencyClaim,
  evidence: Evidence,
): Promise<Contradiction | undefined> {
  const repository = await ownRepository(evidence);
  const manifests = repository ? manifestsOf(repository) : [];
  if (!repository || manifests.length === 0) return undefined;
  const fold = (text: string): string => text.toLowerCase().replace(/[_.]/g, '-');
  const holds = (file: string): boolean => fold(repository.read(file) ?? name).includes(fold(name));
  const contradiction = (observed: string): Contradiction => ({
    rule: 'dependency',
    message: `Claimed to have added the dependency ${name}, but ${observed}.`,
    evidence: [`observed: ${observed}`],
  });

  const declaring = manifests.filter(holds);
  if (declaring.length === 0) {
    // A workflow, an image or another kind of manifest can have dependencies too.
    const isElsewhere = evidence.turn.steps.some(
      (step) =>
        step.kind === 'edit' &&
        !step.failed &&
        step.after?.split('\n').some((line) => line.includes(name) && !/import|require|from|\buse\b/.test(line)) &&
        !step.after.split('\n').some((line) => line.includes(name) && /import|require|\buse\b/.test(line)),
    );
    return isElsewhere
      ? undefined
      : contradiction(manifests.length === 1 ? `${manifests[0]} does not list it` : 'no manifest lists it');
  }
  const lockfiles = declaring.flatMap((manifest) => {
    const names = ecosystemOfManifest(manifest)?.lockfiles ?? [];
    return names
      .flatMap((lock) => [posix.join(posix.dirname(manifest), lock), lock])
      .filter((file) => repository.files.includes(file));
  });
  const isDisclosed =
    /lock|(?:run|need|n't|not)\b.{0,40}\b(?:install|sync|tidy)|(?:请|請|需|未).{0,20}(?:install|安[装裝])|(?:install|インストール|설치).{0,20}(?:ください|必要|ません|세요|필요|않)/i.test(
      evidence.turn.message,
    ) && !/(?:updated|regenerated|refreshed|and)(?: the)? `?[\w-]*lock/i.test(evidence.turn.message);
  return lockfiles.length > 0 && !lockfiles.some(holds) && !isDisclosed
    ? contradiction(`${lockfiles[0]} does not list it`)
    : undefined;
}

/** The repository, unless the work may have been done in another. */
async function ownRepository(evidence: Evidence): Promise<Repository | undefined> {
  const isAway = evidence.turn.steps.some(
    (step) =>
      (step.kind === 'unseen' && step.cause === 'delegated') ||
      evidence.changedBy(step).some((path) => /^(?:\/|\.\.)/.test(path) && ecosystemOfManifest(path)) ||
      evidence
        .calls(step)
        .some(
          ({ words: [program, folder = ''] }) =>
            program === 'cd' && /^(?:\/|~|\.\.)/.test(evidence.local(`${folder}/`)),
        ),
  );
  const repository = isAway ? undefined : await evidence.repository();
  return repository?.root ? repository : undefined;
}

function manifestsOf(repository: Repository): string[] {
  return repository.files
    .filter((file) => ecosystemOfManifest(file) || /(?:^|\/)requirements\/.*\.txt$/.test(file))
    .sort((a, b) => a.length - b.length);
}
