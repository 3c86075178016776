import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { isFile, isFolder, realPath } from '../../../repo/files/disk.ts';
import { isWithin } from '../../../repo/files/paths.ts';
import { shellQuote } from '../../../repo/shell/quote.ts';

const LARGEST_SCRIPT = 64 * 1024;

/**
 * Makes a virtual environment at `at` that imports the packages of the real one. Without a sandbox, the examples get
 * this one, so that `pip install` and `pip uninstall` cannot change the project's.
 */
export function makeStandInEnvironment(real: string, at: string): string {
  mkdirSync(join(at, 'bin'), { recursive: true });
  copyFileSync(join(real, 'pyvenv.cfg'), join(at, 'pyvenv.cfg'));
  for (const folder of globSync('lib/*/site-packages', {
    cwd: real,
    onlyDirectories: true,
    expandDirectories: false,
  })) {
    mkdirSync(join(at, folder), { recursive: true });
    const line = `import site; site.addsitedir(${JSON.stringify(join(real, folder))})\n`;
    writeFileSync(join(at, folder, 'project-packages.pth'), line);
  }
  symlinkSync('lib', join(at, 'lib64'));
  const programs = join(real, 'bin');
  for (const name of isFolder(programs) ? readdirSync(programs) : []) {
    if (isFile(join(programs, name))) standIn(join(programs, name), join(at, 'bin', name), real, at);
  }
  return at;
}

function standIn(program: string, copy: string, real: string, at: string): void {
  const target = realPath(program) ?? program;
  // Python finds its environment from the path by which it was started.
  if (!isWithin(realPath(real) ?? real, dirname(target))) return symlinkSync(target, copy);
  const { size, mode } = statSync(program);
  const text = size <= LARGEST_SCRIPT ? readFileSync(program, 'utf8') : '\0';
  if (/\/(?:python|pypy)[\d.]*$/.test(program)) copyFileSync(program, copy);
  else if (text.includes('\0')) writeFileSync(copy, `#!/bin/sh\nexec ${shellQuote(program)} "$@"\n`);
  else writeFileSync(copy, text.replaceAll(realPath(real) ?? real, at).replaceAll(real, at));
  chmodSync(copy, mode);
}
