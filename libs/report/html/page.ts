import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { verdictOf } from '../../core/exit-code.ts';
import { packageVersion } from '../../core/package-files.ts';
import type { Run } from '../../core/result.ts';
import { joinedTables } from '../joined-tables.ts';
import { Markup, markup } from '../markup.ts';
import { VERDICT_WORDS } from '../totals.ts';
import { checksTable } from './checks.ts';
import { FILTER_SCRIPT } from './filter-script.ts';
import { findingsSection } from './findings.ts';
import { kindTiles, verdictBanner } from './overview.ts';
import { STYLE } from './style.ts';
import { ladderSection, tableSection } from './tables.ts';

/** One file that loads nothing. It reads in full without its script, which only filters. */
export function htmlReport(run: Run): string {
  const tables = joinedTables(run);
  const name = basename(run.root);
  const scriptHash = createHash('sha256').update(FILTER_SCRIPT).digest('base64');
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${VERDICT_WORDS[verdictOf(run)]} · ${name} · verigraph</title>
<style>${new Markup(STYLE)}</style>
<script>${new Markup(FILTER_SCRIPT)}</script>
</head>
<body>
<main>
${verdictBanner(run, name)}
${kindTiles(run)}
${findingsSection(run.results)}
${tables.filter(({ layout }) => layout === 'ladder').map(ladderSection)}
${tables.filter(({ layout }) => layout !== 'ladder').map((table) => tableSection(table))}
${tableSection(checksTable(run), 'checks')}
<footer>${run.notes.map((note) => markup`<p>Note: ${note}</p>`)}<p>verigraph ${packageVersion()}</p></footer>
</main>
</body>
</html>
`.source;
}
