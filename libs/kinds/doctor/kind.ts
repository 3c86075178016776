import type { Check } from '../../core/check.ts';
import type { Kind } from '../../core/kind.ts';
import { matcher } from '../../repo/files/matcher.ts';
import { CONFIG_FILE } from '../../repo/files/paths.ts';
import type { Workspace } from '../../core/workspace.ts';
import { unreadLanguages } from './code/code-files.ts';
import { TsconfigResolver } from '../../repo/settings/tsconfig-resolver.ts';
import { exemptionText } from './exemptions.ts';
import { GIT_ATTRIBUTES, PACKAGES, TOTALS_FILE, TSCONFIGS } from './file-sets.ts';
import { ownFiles } from './own-files.ts';
import { RATCHETED_RULES } from './ratcheted-rules.ts';
import { doctorSettings, type DoctorSettings } from './settings.ts';
import { STAGES, checkIdOf, type Stage } from './stages.ts';

interface Options extends DoctorSettings {
  stage: number;
}

export const doctor: Kind<DoctorSettings, Options> = {
  name: 'doctor',
  settings: doctorSettings,
  ratchetedRules: RATCHETED_RULES,

  discover(workspace, settings = {}) {
    const files = ownFiles(workspace, workspace.files);
    const unread = unreadLanguages(files);
    return {
      checks: STAGES.map((stage): Check<Options> => {
        const bases = stage.checks.includes('type-strict') ? tsconfigBases(workspace, files) : [];
        return {
          id: checkIdOf(stage),
          kind: 'doctor',
          description: `Doctor, stage ${stage.number}: ${stage.title}`,
          options: { ...settings, stage: stage.number },
          inputs: { ...stage.inputs, files: [...stage.inputs.files, ...bases] },
        };
      }),
      notes: [
        ...(unread.length > 0 ? [`The doctor does not read ${unread.join(', ')}.`] : []),
        ...(settings.exempt ?? []).map((exemption) => `For the doctor, ${exemptionText(exemption)}`),
      ],
    };
  },

  async run({ options }, { workspace }) {
    const { runStage } = await import('./run-stage.ts');
    return runStage(workspace, STAGES[options.stage] as Stage, options);
  },

  async guard(workspace, readAtBase) {
    const [{ guardTotals }, { newExemptions, newLinguistMarks }] = await Promise.all([
      import('./totals/guard.ts'),
      import('./new-exemptions.ts'),
    ]);
    return [
      ...guardTotals(workspace, readAtBase(TOTALS_FILE)),
      ...newExemptions(workspace, readAtBase(CONFIG_FILE)),
      ...newLinguistMarks(workspace, readAtBase(GIT_ATTRIBUTES)),
    ];
  },
};

/** What tsconfig files extend may have any name, and may be installed or ignored by git. */
function tsconfigBases(workspace: Workspace, files: readonly string[]): string[] {
  const named = (globs: string[]): string[] => files.filter(matcher(globs));
  const tsconfigs = new Set(named(TSCONFIGS));
  const { consulted } = new TsconfigResolver(workspace, named(PACKAGES)).followAll([...tsconfigs]);
  return [...consulted].filter((path) => !tsconfigs.has(path)).sort();
}
