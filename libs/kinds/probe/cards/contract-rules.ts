import { join, posix } from 'node:path';
import { parse } from 'unbash';
import { globSync } from 'tinyglobby';
import { isMapping, type Fields } from '../../../core/mapping.ts';
import { isFile } from '../../../repo/files/disk.ts';
import type { KeyPath } from '../../../repo/settings/jsonc.ts';
import { toyName } from './checker.ts';
import type { CardDocument } from './read-card.ts';

/** The rules read a card as it is, whatever the schema says of it, so that one run lists every mistake. */
export interface Violation {
  path: KeyPath;
  message: string;
}

const SCRIPTS = ['setup', 'inject', 'proof', 'truth', 'red_control', 'run'];
const COMMAND_WORD =
  /(?:^|[\s;&(`])(?:node|git|sh|bash|powershell|pwsh|python3?|printf|echo|cat|mkdir|rmdir|touch|cp|mv|rm|ln|cd|ls|chmod|sed|awk|grep|find|test|tee|tr|dd|export|for|while|if)(?=\s|$)/m;
const NETWORK_COMMAND =
  /\b(?:curl|wget|git clone|go get|cargo add|(?:npm|pnpm|yarn) (?:install|add|ci|i)|(?:pip3?|apt|apt-get|brew|choco|scoop) (?:-\S{1,20} )?install)\b/;

const textOf = (value: unknown): string =>
  typeof value === 'object' && value !== null ? Object.values(value).map(textOf).join('\n') : String(value ?? '');

const withoutComments = (script: string): string =>
  script
    .split('\n')
    .filter((line) => !line.trimStart().startsWith('#'))
    .join('\n');

const specimensOf = ({ verify }: Fields): Fields[] => (Array.isArray(verify) ? verify.filter(isMapping) : []);

const breach = (key: string, message: string): Violation[] => [{ path: [key], message }];

export function noTrial({ value }: CardDocument): Violation[] {
  if (specimensOf(value).length === 0) return breach('verify', '"verify" lists no specimen.');
  return textOf(value.verify).includes('未实测') ? breach('verify', 'A specimen is marked 未实测 (never tried).') : [];
}

export function undecidable({ value: { expect }, format }: CardDocument): Violation[] {
  if (format === 'probe-kit') {
    const lacking = ['报警', '漏'].filter((word) => !textOf(expect).includes(word));
    return lacking.length > 0 ? breach('expect', `"expect" does not describe ${lacking.join(' or ')}.`) : [];
  }
  const { sound, flawed } = isMapping(expect) ? expect : ({} as Fields);
  if (![sound, flawed].every((outcome) => isMapping(outcome) && Object.keys(outcome).length > 0)) {
    return breach('expect', '"expect" needs conditions for both "sound" and "flawed".');
  }
  const isSame = JSON.stringify(sound) === JSON.stringify(flawed);
  return isSame ? breach('expect', '"sound" and "flawed" are the same, so nothing tells them apart.') : [];
}

export function loneSpecimen({ value }: CardDocument): Violation[] {
  const isExcused = textOf(value.verify).includes('无对应');
  if (specimensOf(value).length >= 2 || isExcused) return [];
  return breach(
    'verify',
    'There are fewer than two specimens. Add one, or a not-applicable one that gives the reason.',
  );
}

export function untraceable({ value }: CardDocument): Violation[] {
  const evidence = textOf(value.evidence);
  const isTraceable = /[\d`]|\.(?:[cm]?js|ts|sh|ps1|py)\b|--[a-z]/.test(evidence) || COMMAND_WORD.test(evidence);
  return isTraceable ? [] : breach('evidence', '"evidence" holds no number and no command.');
}

export function needsNetwork({ value, format }: CardDocument): Violation[] {
  return [...SCRIPTS, 'deps'].flatMap((key) => {
    const text = withoutComments(textOf(value[key])).replace(/[ \t]+/g, ' ');
    // In probe-kit's prose, an address tells the reader to fetch it. In a script it is only data.
    const found = NETWORK_COMMAND.exec(text) ?? (format === 'probe-kit' ? /https?:\/\//.exec(text) : null);
    return found ? breach(key, `"${key}" needs the network or an install: ${found[0]}`) : [];
  });
}

const toysIn = (text: string): string[] =>
  [...text.matchAll(/\btoys\/([\w./-]*\w)/g)].flatMap((match) => match[1] ?? []);

export function absentToys({ value, format }: CardDocument, toys: string): Violation[] {
  const absent = (name: string): string => `The toy ${name} is not in the folder of toys.`;
  if (format === 'verigraph') {
    return specimensOf(value).flatMap(({ ref }, index) => {
      const name = toyName(textOf(ref));
      return name === undefined || isFile(join(toys, name))
        ? []
        : { path: ['verify', index, 'ref'], message: absent(name) };
    });
  }
  const present = globSync(['*', '*/*'], { cwd: toys }).flatMap((path) => [path, posix.basename(path)]);
  const named = new Map(
    ['verify', 'run', 'inject'].flatMap((key) => toysIn(textOf(value[key])).map((name) => [name, key])),
  );
  return [...named].flatMap(([name, key]) => (present.includes(name) ? [] : breach(key, absent(name))));
}

export function runMisfits({ value, format }: CardDocument): Violation[] {
  const run = textOf(value.run);
  if (format === 'verigraph') {
    return /\bsubject\b/.test(withoutComments(run)) ? [] : breach('run', '"run" never calls `subject`.');
  }
  const [called] = toysIn(run.split('\n').find((line) => line.includes('本库装置')) ?? '');
  const [recorded] = toysIn(textOf(specimensOf(value).find(({ target }) => textOf(target).includes('中立'))?.ref));
  const differs = called !== undefined && recorded !== undefined && called !== recorded;
  return differs ? breach('run', `"run" calls ${called}, but the toy specimen is ${recorded}.`) : [];
}

export function unrunnable({ value, format }: CardDocument): Violation[] {
  const inject = withoutComments(textOf(value.inject));
  const deps = textOf(value.deps).split('\n');
  const hasCommand =
    COMMAND_WORD.test(inject) ||
    /[>|]|\$\w/.test(inject) ||
    inject.split(/\s+/).some((word) => word && deps.includes(word));
  const broken = (format === 'verigraph' ? SCRIPTS : []).flatMap((key) => {
    const [error] = parse(textOf(value[key])).errors ?? [];
    return error ? breach(key, `"${key}" is not valid shell: ${error.message}.`) : [];
  });
  return [...(hasCommand ? [] : breach('inject', '"inject" holds no command.')), ...broken];
}

export function unproved({ value, format }: CardDocument): Violation[] {
  const canFail = !/^(?:|true|:|exit 0)$/.test(withoutComments(textOf(value.proof)).trim());
  return format === 'probe-kit' || canFail ? [] : breach('proof', 'There is no "proof" that can fail.');
}
