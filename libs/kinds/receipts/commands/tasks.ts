import { join } from 'node:path';
import { readText } from '../../../repo/files/read.ts';
import { textAt } from '../hosts/records.ts';
import { PACKAGE_MANAGERS } from './runners.ts';

/** The commands behind a package script or a Makefile's target, or undefined where they cannot be told. */
export function taskBody(folder: string, runner: string, name: string): string | undefined {
  try {
    if (PACKAGE_MANAGERS.has(runner)) return scriptBody(readText(join(folder, 'package.json')), name);
    return runner === 'make' ? recipe(readText(join(folder, 'Makefile')), name) : undefined;
  } catch {
    return undefined;
  }
}

function scriptBody(manifest: string, name: string): string | undefined {
  const parsed: unknown = JSON.parse(manifest);
  const script = (prefix: string): string => textAt(parsed, 'scripts', prefix + name);
  return script('') ? ['pre', '', 'post'].map(script).join('\n') : undefined;
}

function recipe(makefile: string, name: string): string | undefined {
  const lines = makefile.split('\n').filter((line) => !/^(?:#|\s*$)/.test(line));
  const start = lines.findIndex((line) => line.startsWith(`${name}:`));
  if (start === -1) return undefined;
  const end = lines.findIndex((line, at) => at > start && !line.startsWith('\t'));
  const prerequisites =
    (lines[start] ?? '')
      .slice(name.length + 1)
      .split('#')[0]
      ?.match(/\S+/g) ?? [];
  const commands = lines.slice(start + 1, end === -1 ? undefined : end).map((line) => line.replace(/^\t[@-]*/, ''));
  // A variable may stand for any program.
  return [...prerequisites.map((target) => `make ${target}`), ...commands]
    .join('\n')
    .replace(/\$[({]\w+[)}]/g, 'variable');
}
