import type { Check } from '../../core/check.ts';
import type { Discovery } from '../../core/kind.ts';
import type { Workspace } from '../../core/workspace.ts';
import { PACKAGES, TSCONFIGS } from '../../repo/settings/config-files.ts';
import { TsconfigResolver } from '../../repo/settings/tsconfig-resolver.ts';
import { fileRoles } from '../../repo/tests/file-roles.ts';
import { isMaintained } from '../../repo/tests/path-roles.ts';
import { codeFiles, unreadLanguages } from './code/code-files.ts';
import { exemptionText } from './exemptions.ts';
import { scanChecks, type ScanOptions } from './project-scans.ts';
import type { DoctorSettings } from './settings.ts';
import { STAGES, checkIdOf, type StageOptions } from './stages.ts';

export function discoverChecks(workspace: Workspace, settings: DoctorSettings): Discovery<StageOptions | ScanOptions> {
  const scans = scanChecks(workspace);
  const stages = STAGES.map((stage): Check<StageOptions> => {
    const bases = stage.checks.includes('type-strict') ? tsconfigBases(workspace) : [];
    const readsScans = scans.length > 0 && (stage.scans === 'sources' || stage.scans === 'tests');
    return {
      id: checkIdOf(stage),
      kind: 'doctor',
      runsNothing: true,
      description: `Doctor, stage ${stage.number}: ${stage.title}`,
      options: { ...settings, stage: stage.number },
      inputs: { ...stage.inputs, files: [...stage.inputs.files, ...bases] },
      judgesFileByFile: true,
      ...(readsScans && { after: scans.map(({ id }) => id) }),
    };
  });
  const unread = unreadLanguages(codeFiles(workspace, workspace.files));
  return {
    checks: [...scans, ...stages],
    notes: [
      ...(unread.length > 0 ? [`The doctor does not read ${unread.join(', ')}.`] : []),
      ...(settings.exempt ?? []).map((exemption) => `For the doctor, ${exemptionText(exemption)}`),
    ],
  };
}

/** What tsconfig files extend may have any name, and may be installed or ignored by git. */
function tsconfigBases(workspace: Workspace): string[] {
  const roleOf = fileRoles(workspace);
  const named = (globs: string[]): string[] => workspace.match(globs).filter((path) => isMaintained(roleOf(path)));
  const tsconfigs = new Set(named(TSCONFIGS));
  const { consulted } = new TsconfigResolver(workspace, named(PACKAGES)).followAll([...tsconfigs]);
  return [...consulted].filter((path) => !tsconfigs.has(path)).sort();
}
