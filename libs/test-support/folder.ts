import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** Keeps the developer's own git settings out of a test. */
export const GIT_ENV = {
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

/** A temporary folder. Outside a test, as in `beforeAll`, make one with `new` and call `dispose`. */
export class Folder {
  root = mkdtempSync(join(realpathSync(tmpdir()), 'vg-test-'));

  path(...segments) {
    return join(this.root, ...segments);
  }

  /** Takes `{ path: text or bytes }`. Any other value is written as JSON. */
  write(files) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      const isRaw = typeof content === 'string' || content instanceof Uint8Array;
      writeFileSync(this.path(name), isRaw ? content : `${JSON.stringify(content, null, 2)}\n`);
    }
    return this;
  }

  read(name) {
    return readFileSync(this.path(name), 'utf8');
  }

  has(name) {
    return existsSync(this.path(name));
  }

  remove(name) {
    rmSync(this.path(name), { recursive: true });
    return this;
  }

  git(...args) {
    return execFileSync('git', args, {
      cwd: this.root,
      env: { ...process.env, ...GIT_ENV },
      encoding: 'utf8',
      stdio: 'pipe',
    });
  }

  commit(message = 'change') {
    if (!this.has('.git')) this.git('init', '--quiet', '--initial-branch=main');
    this.git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '--message', message);
    return this;
  }

  dispose() {
    rmSync(this.root, { recursive: true, force: true });
  }
}

/** A folder outside git, removed when the test ends. */
export function folder(files = {}) {
  const made = new Folder();
  onTestFinished(() => made.dispose());
  return made.write(files);
}

/** A git repository with the files committed on `main`, removed when the test ends. */
export function repository(files = {}) {
  return folder(files).commit('start');
}
