import { posix } from 'node:path';
import { causeOf, hitOf, unscanned, type Hit } from './hit.ts';
import { MANIFEST, type Manifest } from './manifest.ts';
import { RULES } from './rules.ts';
import { scanShell } from './scan-shell.ts';

const ON_INSTALL = ['preinstall', 'install', 'postinstall', 'preuninstall', 'uninstall', 'postuninstall'];
/** These run only when the package is installed from git or a folder, and usually just build it. */
const ON_INSTALL_FROM_SOURCE = ['prepublish', 'preprepare', 'prepare', 'postprepare'];

export interface InstallScripts {
  hits: Hit[];
  /** The words of the scripts that run on every install, as paths. */
  named: Set<string>;
  /** Those of them that are given to node. */
  runByNode: Set<string>;
}

/** What package.json runs on installation, through any `npm run` in it. */
export function installScripts({ scripts, lineOfScript }: Manifest, begin: (file: string) => void): InstallScripts {
  const found: InstallScripts = { hits: [], named: new Set(), runByNode: new Set() };
  const seen = new Set<string>();

  function examine(name: string, isAlways: boolean): void {
    const script = scripts.get(name);
    if (!script?.trim() || seen.has(name)) return;
    seen.add(name);
    const place = { snippet: `${name}: ${script}`, file: MANIFEST, line: lineOfScript(name), role: 'install' } as const;
    found.hits.push(hitOf({ rule: 'install-script', pattern: name, ...(!isAlways && { severity: 'info' }) }, place));
    try {
      begin(MANIFEST);
      const { sightings, commands } = scanShell(script, MANIFEST);
      for (const sighting of sightings) {
        const isRoutine = !isAlways && RULES[sighting.rule].severity !== 'critical';
        found.hits.push(hitOf({ ...sighting, ...(isRoutine && { severity: 'info' }) }, place));
      }
      for (const [program = '', ...words] of commands) {
        if (isAlways) for (const word of [program, ...words]) found.named.add(posix.normalize(word));
        const main = program === 'node' ? words.find((word) => !word.startsWith('-')) : undefined;
        if (isAlways && main) found.runByNode.add(posix.normalize(main));
        const called = /^(?:npm|pnpm|yarn|bun)$/.test(program)
          ? words.find((word) => !/^(?:-|run(?:-script)?$)/.test(word))
          : undefined;
        if (called) for (const prefix of ['pre', '', 'post']) examine(prefix + called, isAlways);
      }
    } catch (error) {
      found.hits.push(unscanned(MANIFEST, `${name}: ${causeOf(error).reason}`, place.line));
    }
  }

  for (const name of ON_INSTALL) examine(name, true);
  for (const name of ON_INSTALL_FROM_SOURCE) examine(name, false);
  return found;
}
