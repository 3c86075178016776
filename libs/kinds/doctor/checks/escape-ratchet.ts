import { groupBy } from '../../../core/collections.ts';
import { plural } from '../../../core/plural.ts';
import { scanSources } from '../code/scan.ts';
import { entriesAt } from '../../../core/mapping.ts';
import { readDocument } from '../../../repo/settings/document.ts';
import { simpleCommands } from '../config/commands.ts';
import { info, ok, type Diagnosis } from '../diagnosis.ts';
import { BETTERER_RESULTS } from '../file-sets.ts';
import { HATCHES, HATCH_RULES } from '../metrics.ts';
import { finding } from '../rules.ts';
import type { Survey } from '../survey.ts';
import { againstLimit } from '../totals/limit.ts';
import { readTotals } from '../totals/totals-file.ts';
import { notExamined, sourcesOf } from './languages.ts';

export function escapeRatchet(survey: Survey): Diagnosis {
  const totals = readTotals(survey.workspace);
  const { files, generated, sightings } = scanSources(survey);
  const byKind = groupBy(sightings, ({ kind }) => kind);
  const hasBetterer = usesBetterer(survey);

  const observations = HATCH_RULES.flatMap((rule): Diagnosis['observations'] => {
    const found = byKind.get(rule) ?? [];
    if (found.length === 0) return [];
    const { noun, language } = HATCHES[rule];
    const limit =
      hasBetterer && language === 'javascript'
        ? ok(`Betterer holds ${plural(found.length, noun)}`)
        : againstLimit(survey, rule, found, totals);
    // Hatches within the totals file's limit give no warning. They are still listed, so that a baseline can record them.
    const level = limit?.level === 'ok' ? 'ok' : 'warn';
    return [
      ...(limit ? [limit] : []),
      ...found.map(({ text, ...place }) =>
        finding(rule, `${noun.replace(/^\w/, (letter) => letter.toUpperCase())}: ${text}`, place, {
          level,
          content: text,
        }),
      ),
    ];
  });

  const unread = notExamined(sourcesOf(survey), 'escape hatches');
  const scope = `${plural(files.length, 'source file')}${generated > 0 ? ` (${generated} more generated)` : ''}`;
  if (files.length > 0)
    observations.push(ok(observations.length > 0 ? `read ${scope}` : `no escape hatch in ${scope}`));
  else if (unread.length === 0)
    observations.push(info(sourcesOf(survey).length > 0 ? 'no source file was examined' : 'there are no source files'));
  return { observations: [...observations, ...unread], examined: { 'source files': files.length } };
}

function usesBetterer(survey: Survey): boolean {
  const [manifest] = survey.select('package.json').map((path) => survey.read(path, readDocument)?.data);
  const dependencies = [...entriesAt(manifest, 'dependencies'), ...entriesAt(manifest, 'devDependencies')];
  const scripts = entriesAt(manifest, 'scripts').map(([, script]) => String(script));
  return (
    survey.select(BETTERER_RESULTS).length > 0 ||
    dependencies.some(([name]) => /^@?betterer(?:\/|$)/.test(name)) ||
    scripts.some((script) => simpleCommands(script).some((command) => /^(?:npx )?betterer(?: |$)/.test(command)))
  );
}
