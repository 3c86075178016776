import { commandsOf, findCommand } from '../config/commands.ts';
import { settingsIn } from '../config/settings-in.ts';
import { info, ok, type Diagnosis } from '../diagnosis.ts';
import { PYTHON_TOOL_CONFIGS, PYTHON_TYPE_CONFIGS } from '../file-sets.ts';
import { finding } from '../rules.ts';
import type { Survey } from '../survey.ts';
import { projectFile } from './languages.ts';
import { typescriptStrictness } from './typescript-strictness.ts';

export function typeStrict(survey: Survey): Diagnosis {
  const says = [...typescriptStrictness(survey), ...pythonStrictness(survey)];
  return { says: says.length > 0 ? says : [info('no TypeScript or Python project was judged')] };
}

function pythonStrictness(survey: Survey): Diagnosis['says'] {
  const file = projectFile(survey, 'python');
  if (!file) return [];
  const settings = settingsIn(survey, survey.select(PYTHON_TOOL_CONFIGS, PYTHON_TYPE_CONFIGS));
  const isStrict =
    settings.some(
      ({ route, value }) => /^(?:\/tool)?\/mypy\/strict$/.test(route) && /^(?:true|1|yes|on)$/i.test(String(value)),
    ) ||
    settings.some(
      ({ route, value }) =>
        /^(?:\/tool\/\w*pyright)?\/typeCheckingMode$/.test(route) && /^(?:strict|recommended|all)$/.test(String(value)),
    ) ||
    settings.some(({ route, value }) => /^(?:\/tool\/\w*pyright)?\/strict$/.test(route) && typeof value === 'string') ||
    findCommand(commandsOf(survey), /\bmypy\b/, / --strict(?: |$)/);
  if (isStrict) return [ok('Python is type-checked in strict mode')];
  const place = settings.find(({ route }) => /^(?:\/tool)?\/(?:mypy|pyright)\//.test(route))?.place() ?? { file };
  return [finding('loose-python-types', 'Neither mypy nor pyright checks Python in strict mode.', place)];
}
