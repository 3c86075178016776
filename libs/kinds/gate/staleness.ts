import { statSync } from 'node:fs';
import type { Finding } from '../../core/finding.ts';
import type { Evidence } from './evidence.ts';
import { strictly } from './layers/layer.ts';
import { specFiles } from './specs/read-specs.ts';

// A checkout writes the results and the specs at nearly the same time, in no useful order.
const SLACK_MS = 2000;

/** Goes by file times, which no cache can replay, and by the records' own timestamps, which survive a checkout. */
export function staleResults(evidence: Evidence, lastTimestamp = ''): Finding[] {
  const { workspace, plan } = evidence.sources;
  const dated = (file: string): { file: string; time: number } => ({
    file,
    time: statSync(workspace.absolute(file)).mtimeMs,
  });
  const [oldest] = evidence
    .resultFiles()
    .map(dated)
    .sort((a, b) => a.time - b.time);
  const [newest] = specFiles(workspace, plan)
    .map(dated)
    .sort((a, b) => b.time - a.time);
  if (!oldest || !newest) return [];
  const recorded = /^\d{4}-\d\d-\d\dT/.test(lastTimestamp) ? Date.parse(lastTimestamp) : NaN;
  if (Math.min(oldest.time, recorded || Infinity) + SLACK_MS >= newest.time) return [];
  return [
    {
      rule: 'gate/stale-results',
      level: strictly(plan.strict),
      message: `The results are older than ${newest.file}, so they may be stale.`,
      advice: 'Run the tests again, or configure the command that runs them.',
      file: oldest.file,
    },
  ];
}
