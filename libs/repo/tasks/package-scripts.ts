import { posix } from 'node:path';
import { entriesAt, stringsAt } from '../../core/mapping.ts';
import { lineOfJsonPath, parseJsonc } from '../settings/jsonc.ts';
import type { Step, Task } from './task.ts';

/** The scripts of a package.json. A script's `pre` and `post` scripts are steps of it too. */
export function readPackageScripts(text: string, file: string): Task[] {
  const manifest = parseJsonc(text, file);
  const lineOf = (name: string): number => lineOfJsonPath(text, ['scripts', name]);
  const stepsOf = (name: string, takesArguments = false): Step[] =>
    stringsAt(manifest, 'scripts', name).map((script) => ({ script, line: lineOf(name), takesArguments }));
  return entriesAt(manifest, 'scripts')
    .filter(([, script]) => typeof script === 'string')
    .map(([name]) => ({
      runner: 'package',
      name,
      file,
      line: lineOf(name),
      folder: posix.dirname(file),
      needs: [],
      steps: [...stepsOf(`pre${name}`), ...stepsOf(name, true), ...stepsOf(`post${name}`)],
    }));
}
