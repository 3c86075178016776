import { randomUUID } from 'node:crypto';
import { lstatSync, readFileSync } from 'node:fs';
import type { Check } from '../../libs/core/check.ts';
import { memoised } from '../../libs/core/collections.ts';
import { today } from '../../libs/core/date.ts';
import { digest } from '../../libs/core/digest.ts';
import { packageFile } from '../../libs/core/package-files.ts';
import { filesDigest, inputFiles } from '../../libs/engine/input-digest.ts';
import { toolVersion } from '../../libs/runtime/process/tool-version.ts';
import { detectSandbox } from '../../libs/runtime/sandbox/detect.ts';
import type { Scene } from './scene.ts';
import { isSpoilt } from './spoilt-hashes.ts';

const LOCKFILES = `package-lock.json pnpm-lock.yaml yarn.lock bun.lock uv.lock poetry.lock Pipfile.lock requirements.txt
  go.sum Cargo.lock Gemfile.lock`.split(/\s+/);

/** Reads, once each, the inputs that Nx cannot hash. */
export class Facts {
  readonly #scene: Scene;
  readonly #tools = new Map<string, Promise<string>>();
  readonly #specialFiles = new Map<string, boolean>();
  readonly #build = readFileSync(packageFile('dist', 'build-id.txt'), 'utf8');

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  /** For `sharedVariable`. Its first word stands for the matched files and the date, which may change during a run. */
  async shared(check: Check): Promise<string> {
    const { workspace } = this.#scene;
    const { env = [], tools } = check.inputs;
    const platform = tools && [
      [process.platform, process.arch, process.version, filesDigest(workspace, LOCKFILES)],
      await Promise.all(tools.map((name) => this.#tool(name))),
    ];
    // Nx's own `env` input hashes an unset variable like an empty one.
    const values = env.map((name) => workspace.env[name]);
    const changing = changingDigest(this.#scene, check, patternMatches(this.#scene, check));
    const nonce = check.writesInWorkingTree && isSpoilt(workspace, changing) ? randomUUID() : '';
    return `${changing} ${digest(JSON.stringify([this.#build, platform, values, nonce]))}`;
  }

  /** For `ownVariable`. Nothing while all the check's exact files are plain ones, which Nx hashes well. */
  own(check: Check): string | undefined {
    const { workspace } = this.#scene;
    const special = (check.inputs.files ?? []).filter((path) =>
      memoised(this.#specialFiles, path, () => isLinkOrExecutable(workspace.absolute(path))),
    );
    const kept = this.#scene.withoutProducts(check, special);
    return kept.length > 0 ? filesDigest(workspace, kept) : undefined;
  }

  #tool(name: string): Promise<string> {
    const { root, env } = this.#scene.workspace;
    return memoised(this.#tools, name, async () =>
      name === 'bwrap' ? (detectSandbox(env).sandbox?.name ?? 'none') : toolVersion(name, root, env),
    );
  }
}

export function patternMatches(scene: Scene, check: Check): string[] {
  return scene.withoutProducts(check, inputFiles(scene.workspace, { ...check.inputs, files: [] }));
}

export function changingDigest({ workspace }: Scene, { inputs }: Check, matches: readonly string[]): string {
  return filesDigest(workspace, matches) + (inputs.date ? today() : '');
}

function isLinkOrExecutable(path: string): boolean {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return stats !== undefined && (stats.isSymbolicLink() || (stats.mode & 0o100) !== 0);
  } catch {
    return true;
  }
}
