import type { Finding } from '../../core/finding.ts';
import { plural } from '../../core/plural.ts';
import { lineOfJsonPath, parseJsonc } from '../../repo/settings/jsonc.ts';
import { CONFIG_FILE } from '../../repo/files/paths.ts';
import type { Workspace } from '../../core/workspace.ts';
import { languageOf } from './code/code-files.ts';
import { exemptionText } from './exemptions.ts';
import { GIT_ATTRIBUTES } from './file-sets.ts';
import { linguistMarksIn, readLinguistMarks } from './linguist-marks.ts';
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

/** So does a mark in `.gitattributes` that leaves code out. */
export function newLinguistMarks(workspace: Workspace, baseText = ''): Finding[] {
  const before = new Set(linguistMarksIn(baseText).flatMap(({ pattern, isSet }) => (isSet ? pattern : [])));
  return readLinguistMarks(workspace).flatMap(({ pattern, line, isSet, covers }): Finding[] => {
    const hidden =
      isSet && !before.has(pattern) ? workspace.files.filter((path) => languageOf(path) && covers(path)) : [];
    if (hidden.length === 0) return [];
    const message = `Since the merge base, the doctor leaves out ${pattern} (${plural(hidden.length, 'code file')}).`;
    const advice = 'Check in review that the code is generated or vendored.';
    return [{ rule: 'new-exemption', level: 'warn', message, advice, file: GIT_ATTRIBUTES, line }];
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
