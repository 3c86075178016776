import { groupBy } from '../../core/collections.ts';
import type { Result } from '../../core/result.ts';
import { withCodeSpans } from '../code-spans.ts';
import { NO_COLOURS } from '../colours.ts';
import { closingOf, diffSides, evidence } from '../finding-text.ts';
import { listedFindings, placeOf, type ListedFinding, type Standing } from '../listed-findings.ts';
import { markup, textLines, type Markup } from '../markup.ts';
import { ownershipOf } from '../ownership.ts';
import { waiverHint } from '../waiver-hint.ts';
import { listEnd, searchBox } from './tables.ts';

const MOST_OF_A_STANDING = 2000;
const WORDS: Record<Standing, { tag: string; filter: string }> = {
  waived: { tag: 'waived', filter: 'Waived' },
  new: { tag: 'new', filter: 'New' },
  error: { tag: 'error', filter: 'Errors' },
  warn: { tag: 'warning', filter: 'Warnings' },
  fixed: { tag: 'fixed', filter: 'Fixed' },
  known: { tag: 'known', filter: 'Known' },
  info: { tag: 'note', filter: 'Notes' },
};
const DIFF_CLASSES: Record<string, string> = { '-': 'removed', '+': 'added' };

export function findingsSection(results: readonly Result[]): Markup | false {
  const findings = listedFindings(results);
  const groups = [...groupBy(findings, ({ standing }) => standing)];
  const shown = groups.flatMap(([, group]) => group.slice(0, MOST_OF_A_STANDING));
  const hasNew = findings.some(({ standing }) => standing === 'new');
  const choices = groups.map(([standing, group]) =>
    choice(standing, standing === 'error' && hasNew ? 'Other errors' : WORDS[standing].filter, group.length),
  );
  return (
    findings.length > 0 &&
    markup`<section id="findings" data-list="8">
<h2>Findings</h2>
<div class="filters" data-control hidden>
<div role="radiogroup" aria-label="Standing">${choice('', 'All', findings.length)}${choices}</div>
${menu(
  'kind',
  findings.map(({ kind }) => kind),
)}
${menu(
  'project',
  findings.flatMap(({ project }) => project ?? []),
)}
${menu(
  'owner',
  findings.flatMap(({ owners = [] }) => owners),
)}
${searchBox('findings')}
</div>
<ul class="findings">${shown.map(findingItem)}</ul>
${waiverHint(results).map(adviceLine)}
${listEnd(findings.length - shown.length)}</section>`
  );
}

function menu(name: string, values: readonly string[]): Markup | false {
  const options = [...new Set(values)].sort().map((value) => markup`<option value="${value}">${value}</option>`);
  return (
    options.length > 0 &&
    markup`<select name="${name}" aria-label="${name.replace(/^./, (first) => first.toUpperCase())}"><option value="">Every ${name}</option>${options}</select>`
  );
}

function choice(value: string, label: string, count: number): Markup {
  return markup`<label><input type="radio" name="standing" value="${value}"${value === '' && ' checked'}>${label} <b>${count}</b></label>`;
}

function findingItem(finding: ListedFinding): Markup {
  const { standing, kind, rule, message, project, owners = [] } = finding;
  const advice = closingOf(finding);
  const [headline, ...details] = message.split('\n');
  // Old debt takes one line, so that it does not bury what is new.
  const isUrgent = finding.level === 'error' || finding.level === 'warn' || standing === 'waived';
  return markup`<li data-item data-standing="${standing}" data-kind="${kind}" data-project="${project}" data-owners="${owners.join(' ')}">
<span class="tag ${standing}">${WORDS[standing].tag}</span>
<div><p><code class="place">${placeOf(finding)}</code> <span class="message">${headline}</span> <span class="quiet">${ownershipOf(finding)}</span></p>
${details.length > 0 && markup`<details><summary>Details</summary><pre>${textLines(details)}</pre></details>`}${evidenceBlock(finding, isUrgent)}${isUrgent && advice && adviceLine(advice)}</div>
<code class="quiet">${rule}</code></li>\n`;
}

function adviceLine(advice: string): Markup {
  const prose = (text: string): Markup => textLines(text.split('\n'));
  return markup`<p class="advice">${withCodeSpans(advice, prose, (code) => markup`<code>${code}</code>`)}</p>`;
}

function evidenceBlock(finding: ListedFinding, isOpen: boolean): Markup | false {
  const lines = evidence(finding, NO_COLOURS);
  if (lines.length === 0) return false;
  const isDiff = finding.expected !== undefined;
  const rows = lines
    .slice(isDiff ? 1 : 0)
    .map((line) => markup`<span class="${isDiff && DIFF_CLASSES[line.charAt(0)]}">${line}</span>`);
  const [removed, added] = diffSides(finding);
  const title = isDiff
    ? markup`<span class="removed">− ${removed}</span> <span class="added">+ ${added}</span>`
    : 'Output';
  return markup`<details${isOpen && ' open'}><summary>${title}</summary><pre>${rows}</pre></details>`;
}
