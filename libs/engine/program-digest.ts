import { readFileSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { digest } from '../core/digest.ts';
import { briefCauseOf } from '../core/error.ts';
import type { Workspace } from '../core/workspace.ts';
import { isWithin } from '../repo/files/paths.ts';
import { MEGABYTE } from '../repo/files/read.ts';
import { findProgram } from '../runtime/process/find-program.ts';

// These are often shims or thin launchers, whose content says nothing of their version. No other program is asked:
// a user's own script might do its whole job instead.
const ANSWERS_VERSION = /^(?:node|deno|bun|python[\d.]*|ruby|perl|php|cargo|rustc|java|dotnet|go)$/;
const VERSION_TIMEOUT_MS = 30_000;
/** Of a larger program, only the size and this much from each end are read. */
const SAMPLE_BYTES = 8 * MEGABYTE;

/** Text that changes when the program does, and is the same wherever that build of it is installed. */
export async function programDigest({ root, env }: Workspace, name: string): Promise<string> {
  // `npx nx` puts the first of these on PATH and a plain `nx` does not, yet examples find its programs either way.
  const installed = ['node_modules/.bin', '.venv/bin'].map((folder) => join(root, folder));
  const outside = (env.PATH ?? '').split(delimiter).filter((folder) => !isWithin(root, resolve(root, folder)));
  const program = findProgram(name, [...installed, ...outside].join(delimiter));
  if (!program) return 'absent';
  try {
    const real = realpathSync(program);
    if (real === process.execPath) return process.version;
    // What the repository holds may be unreviewed code, so it is never started here.
    const isTheRepositorys = isWithin(root, program) || isWithin(realpathSync(root), real);
    if (isTheRepositorys || !ANSWERS_VERSION.test(name)) return await contentDigest(real, root);
    // Most runs ask no program for its version, and this library takes long to load.
    const { execa } = await import('execa');
    const { exitCode, all } = await execa(program, [name === 'go' ? 'version' : '--version'], {
      // In the repository, a version manager would obey files such as rust-toolchain.toml, which can name any program.
      cwd: '/',
      env: { ...env, LC_ALL: 'C' },
      extendEnv: false,
      stdin: 'ignore',
      all: true,
      reject: false,
      timeout: VERSION_TIMEOUT_MS,
    });
    return exitCode === 0 ? all.trim() : `${all.trim()} ${await contentDigest(real, root)}`;
  } catch (error) {
    return `unreadable ${briefCauseOf(error)}`;
  }
}

async function contentDigest(program: string, root: string): Promise<string> {
  const { size } = statSync(program);
  if (size > 2 * SAMPLE_BYTES) return `${size} bytes ${await digestOfEnds(program, size)}`;
  const content = readFileSync(program);
  if (content.toString('latin1', 0, 2) !== '#!') return digest(content);
  // Package managers write the repository's own path into the launchers that they make.
  const script = content.toString().replaceAll(root, '');
  return [digest(script), ...launchedPackages(program, script)].join(' ');
}

async function digestOfEnds(program: string, size: number): Promise<string> {
  const file = await open(program);
  try {
    const ends = Buffer.alloc(2 * SAMPLE_BYTES);
    await file.read(ends, 0, SAMPLE_BYTES, 0);
    await file.read(ends, SAMPLE_BYTES, SAMPLE_BYTES, size - SAMPLE_BYTES);
    return digest(ends);
  } finally {
    await file.close();
  }
}

/** The launcher of an npm or a Python package stays the same when the package is upgraded. */
function launchedPackages(program: string, script: string): string[] {
  const [npmPackage] = /^.*\/node_modules\/(?:@[^/]+\/)?[^./][^/]*(?=\/)/.exec(program) ?? [];
  if (npmPackage) return namesIn(npmPackage, /^package\.json$/).map((path) => digest(readFileSync(path)));
  const [, module] = /^#!.*python[^]*?^from (\w+)/m.exec(script) ?? [];
  if (!module) return [];
  return namesIn(join(dirname(program), '../lib'), /^python/)
    .flatMap((folder) => namesIn(folder, /^(?:site|dist)-packages$/))
    .flatMap((folder) => namesIn(folder, new RegExp(`^(?:${module}|${basename(program).replace(/\W/g, '_')})-`, 'i')))
    .map((path) => basename(path));
}

/** The paths of a folder's entries whose names match. */
function namesIn(folder: string, pattern: RegExp): string[] {
  const names = statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];
  return names.filter((name) => pattern.test(name)).map((name) => join(folder, name));
}
