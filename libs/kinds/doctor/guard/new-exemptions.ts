import type { Finding } from '../../../core/finding.ts';
import { valueAt } from '../../../core/mapping.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { CONFIG_FILE } from '../../../repo/files/paths.ts';
import { readJsonIfValid } from '../../../repo/packages/read-manifest.ts';
import { lineOfJsonPath } from '../../../repo/settings/jsonc.ts';
import { exemptionText } from '../exemptions.ts';
import { doctorSettings, type Exemption } from '../settings.ts';

/** An exemption excuses debt without touching a baseline, so `guard` shows each one that is new or has other files. */
export function newExemptions(workspace: Workspace, base: Workspace): Finding[] {
  const scopeOf = ({ rule, files }: Exemption): string => JSON.stringify([rule, files]);
  const before = new Set(exemptionsIn(base).map(scopeOf));
  return exemptionsIn(workspace).flatMap((exemption, index): Finding[] => {
    if (before.has(scopeOf(exemption))) return [];
    const message = `Since the merge base, ${exemptionText(exemption)}`;
    const line = lineOfJsonPath(workspace.readText(CONFIG_FILE), ['doctor', 'exempt', index]);
    return [
      { rule: 'new-exemption', level: 'warn', message, advice: 'Check the reason in review.', file: CONFIG_FILE, line },
    ];
  });
}

/** None when the configuration is not valid, which `verify` reports. */
export function exemptionsIn(workspace: Workspace): Exemption[] {
  return doctorSettings.safeParse(valueAt(readJsonIfValid(workspace, CONFIG_FILE), 'doctor') ?? {}).data?.exempt ?? [];
}
