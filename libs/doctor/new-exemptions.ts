import type { Finding } from '../core/finding.ts';
import { lineOfJsonPath, parseJsonc } from '../workspace/jsonc.ts';
import { CONFIG_FILE } from '../workspace/paths.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { exemptionText } from './exemptions.ts';
import { doctorSettings, type Exemption } from './settings.ts';

/** An exemption excuses debt without touching a baseline, so `guard` shows each one that is new or has other files. */
export function newExemptions(workspace: Workspace, baseText: string | undefined): Finding[] {
  if (!workspace.isFile(CONFIG_FILE)) return [];
  const text = workspace.readText(CONFIG_FILE);
  const scopeOf = ({ rule, files }: Exemption): string => JSON.stringify([rule, files]);
  const before = new Set(exemptionsIn(baseText ?? '{}').map(scopeOf));
  return exemptionsIn(text).flatMap((exemption, index): Finding[] => {
    if (before.has(scopeOf(exemption))) return [];
    const message = `Since the merge base, ${exemptionText(exemption)}`;
    const line = lineOfJsonPath(text, ['doctor', 'exempt', index]);
    return [
      { rule: 'new-exemption', level: 'warn', message, advice: 'Check the reason in review.', file: CONFIG_FILE, line },
    ];
  });
}

// `verify` reports a configuration that is not valid.
function exemptionsIn(text: string): Exemption[] {
  try {
    return doctorSettings.parse(Object(parseJsonc(text, CONFIG_FILE)).doctor ?? {}).exempt ?? [];
  } catch {
    return [];
  }
}
