import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { digest } from '../../libs/core/digest.ts';
import { isMapping } from '../../libs/core/mapping.ts';
import { buildId } from '../../libs/engine/machine-inputs.ts';
import { FolderWorkspace } from '../../libs/repo/files/folder-workspace.ts';
import { writeAtomic } from '../../libs/repo/files/write.ts';

/** Nx's daemon may outlive an upgrade, and must not then store its answers under the new build's id. */
let runningBuild: string | undefined;

/**
 * Keeps what discovery learnt from each document in Nx's workspace data, which `nx reset` clears. An answer is stored
 * under a digest of all that it depends on, the document's text and our build included, so it cannot go stale.
 */
export class RememberingWorkspace extends FolderWorkspace {
  readonly #file = resolve(
    this.root,
    this.env.NX_WORKSPACE_DATA_DIRECTORY || '.nx/workspace-data',
    'verigraph-discovery.json',
  );
  #stored: Readonly<Record<string, unknown>> | undefined;
  /** Each answer is wrapped in an object, because JSON has no `undefined`. */
  readonly #used = new Map<string, { answer?: unknown }>();

  async remember<Answer>(key: readonly unknown[], compute: () => Promise<Answer>): Promise<Answer> {
    const name = digest(JSON.stringify([(runningBuild ??= buildId()), key]));
    const stored = (this.#stored ??= storedAnswers(this.#file))[name];
    const entry = isMapping(stored) ? stored : { answer: await compute() };
    this.#used.set(name, entry);
    return entry.answer as Answer;
  }

  /** Replaces the stored answers by those that were asked for, if any of them is new. */
  save(): void {
    if ([...this.#used].every(([name, entry]) => this.#stored?.[name] === entry)) return;
    try {
      writeAtomic(this.#file, JSON.stringify(Object.fromEntries(this.#used)), { disposable: true });
    } catch {
      // The next command works the answers out again.
    }
  }
}

function storedAnswers(file: string): Readonly<Record<string, unknown>> {
  try {
    const stored: unknown = JSON.parse(readFileSync(file, 'utf8'));
    return isMapping(stored) ? stored : {};
  } catch {
    return {};
  }
}
