import { ok, type Diagnosis } from '../diagnosis.ts';
import { REVIEW_TEMPLATES } from '../file-sets.ts';
import { finding } from '../rules.ts';
import type { Survey } from '../survey.ts';

const ASKS = {
  'the commands to reproduce the result': /(?<![a-z])repro(?:s|duc[a-z]*)?(?![a-z])|复现|重现|復現|重現/i,
  evidence: /(?<![a-z])(?:evidence|art[ie]facts?|screen ?shots?|traces?)(?![a-z])|证据|截图|證據|截圖/i,
};

export function evidenceTemplate(survey: Survey): Diagnosis {
  const files = survey.select(REVIEW_TEMPLATES).filter((path) => !/\.(?:png|jpe?g|gif|svg)$/i.test(path));
  const examined = { 'review templates': files.length };
  const [file] = files;
  if (!file) {
    const defaultPlace = { file: '.github/pull_request_template.md' };
    return {
      observations: [finding('no-review-template', 'There is no pull or merge request template.', defaultPlace)],
      examined,
    };
  }
  const asked = files.flatMap((path) => survey.read(path, asksIn) ?? []);
  const missing = Object.keys(ASKS).filter((ask) => !asked.includes(ask));
  const gap = finding(
    'weak-review-template',
    `The template does not ask for ${missing.join(', or for ')}.`,
    { file },
    { content: 'the template' },
  );
  return {
    observations: [missing.length > 0 ? gap : ok('the template asks for reproduction commands and evidence')],
    examined,
  };
}

function asksIn(text: string): string[] {
  return Object.entries(ASKS).flatMap(([ask, words]) => (words.test(text) ? ask : []));
}
