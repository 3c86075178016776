import { verdictOf } from '../../core/exit-code.ts';
import { countLevels } from '../../core/finding.ts';
import { plural } from '../../core/plural.ts';
import type { Run } from '../../core/result.ts';
import { kindRuns, type KindRun } from '../kind-runs.ts';
import { markup, type Markup } from '../markup.ts';
import {
  VERDICT_LEVELS,
  VERDICT_WORDS,
  baselineSizeLine,
  caveatsOf,
  checkCounts,
  examinedCounts,
  ratchetCounts,
} from '../totals.ts';
import { STATUS_LEVELS } from './checks.ts';
import { levelMark } from './tables.ts';

export function verdictBanner(run: Run, repositoryName: string): Markup {
  const verdict = verdictOf(run);
  const { error, warn } = countLevels(run.results.flatMap(({ findings }) => findings));
  const { known, fixed } = ratchetCounts(run.results);
  // New debt is among the errors. A count of its own would read "0 new" beside errors of other kinds.
  const counts = [
    { style: 'error', count: error, label: error === 1 ? 'error' : 'errors' },
    { style: 'warn', count: warn, label: warn === 1 ? 'warning' : 'warnings' },
    ...(known + fixed > 0
      ? [
          { style: 'known', count: known, label: 'known debt' },
          { style: 'fixed', count: fixed, label: 'fixed' },
        ]
      : []),
  ].map(
    ({ style, count, label }) => markup`<div class="${count > 0 && style}"><dd>${count}</dd><dt>${label}</dt></div>`,
  );
  const partial = markup`<p class="partial">This report is partial: it says nothing about <a href="#checks">${plural(run.notRun.length, 'check')} with no current result</a>.</p>`;
  return markup`<header class="${VERDICT_LEVELS[verdict]}">
<div>
<p class="subject">verigraph · ${repositoryName}</p>
<h1>${VERDICT_WORDS[verdict]}</h1>
<p>${[checkCounts(run), ...caveatsOf(run), ...baselineSizeLine(run)].join('. ')}</p>
${run.notRun.length > 0 && partial}
</div>
<dl aria-label="Findings">${counts}</dl>
</header>`;
}

export function kindTiles(run: Run): Markup {
  const unused = run.notApplicable.map(
    ({ kind, reason }) => markup`<li class="unused"><h2>${kind}</h2><p>Does not apply: ${reason}</p></li>`,
  );
  return markup`<ul class="kinds">${kindRuns(run).map(kindTile)}${unused}</ul>`;
}

function kindTile(part: KindRun): Markup {
  const { kind, results, notRun } = part;
  const shares = {
    ...countLevels(results.map(({ status }) => ({ level: STATUS_LEVELS[status] }))),
    warn: notRun.length,
  };
  const bar = Object.entries(shares).map(
    ([level, count]) => count > 0 && markup`<i class="${level}" style="flex:${count}"></i>`,
  );
  return markup`<li><h2>${levelMark(results.length + notRun.length > 0 ? VERDICT_LEVELS[verdictOf(part)] : 'info')}${kind}</h2>
<div class="bar">${bar}</div><p>${checkCounts(part)}</p><p class="quiet">${examinedCounts(results)}</p></li>`;
}
