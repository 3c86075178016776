import { commandsOf, findCommand } from '../config/commands.ts';
import { settingsIn } from '../../../repo/settings/literal-settings.ts';
import { pythonTypeConfigs } from '../../../repo/settings/type-settings.ts';
import { info, ok, type Diagnosis } from '../diagnosis.ts';
import { PYTHON_TOOL_CONFIGS, PYTHON_TYPE_CONFIGS } from '../file-sets.ts';
import { finding } from '../rules.ts';
import type { Survey } from '../survey.ts';
import { projectFile } from './languages.ts';
import { typescriptStrictness } from './typescript-strictness.ts';

export function typeStrict(survey: Survey): Diagnosis {
  const observations = [...typescriptStrictness(survey), ...pythonStrictness(survey)];
  return {
    observations: observations.length > 0 ? observations : [info('no TypeScript or Python project was judged')],
  };
}

function pythonStrictness(survey: Survey): Diagnosis['observations'] {
  const file = projectFile(survey, 'python');
  if (!file) return [];
  const isStrict =
    pythonTypeConfigs(survey).some(({ checks }) => checks.get('strict')) ||
    findCommand(commandsOf(survey), /\bmypy\b/, / --strict(?: |$)/);
  if (isStrict) return [ok('Python is type-checked in strict mode')];
  const settings = settingsIn(survey, survey.select(PYTHON_TOOL_CONFIGS, PYTHON_TYPE_CONFIGS));
  const place = settings.find(({ route }) => /^(?:\/tool)?\/(?:mypy|pyright)\//.test(route))?.place() ?? { file };
  return [finding('loose-python-types', 'Neither mypy nor pyright checks Python in strict mode.', place)];
}
