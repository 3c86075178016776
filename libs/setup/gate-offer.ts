import { isMapping } from '../core/mapping.ts';
import type { Workspace } from '../core/workspace.ts';
import { CONFIG_FILE } from '../repo/files/paths.ts';
import { parseJsonc } from '../repo/settings/jsonc.ts';
import { noticeSpecs } from '../repo/specs/spec-files.ts';

/** Only the user knows where the tests write their results, so `init` offers the gate's settings and writes none. */
export function gateOffer(workspace: Workspace): string[] {
  const found = noticeSpecs(workspace);
  if (found.length === 0 || hasGate(workspace)) return [];
  const formats = [...new Set(found.map(({ format }) => format))].join(' and ');
  const specs = found.map((place) => JSON.stringify(place.specs));
  const gate = `"gate": { "specs": [${specs.join(', ')}], "results": "junit.xml", "command": "…" }`;
  return [
    `This repository has ${formats} specs. To check them against your tests, add ${gate} to ${CONFIG_FILE}, with a command that runs the tests and writes JUnit XML.`,
  ];
}

function hasGate(workspace: Workspace): boolean {
  if (workspace.has('logos/logos.config.json')) return true;
  try {
    const config = parseJsonc(workspace.readText(CONFIG_FILE), CONFIG_FILE);
    return isMapping(config) && 'gate' in config;
  } catch {
    // Every other command names the mistake in the file.
    return true;
  }
}
