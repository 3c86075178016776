import { resolve } from 'node:path';
import type { Finding } from '../../../libs/core/finding.ts';
import { packageVersion } from '../../../libs/core/package-files.ts';
import { plural } from '../../../libs/core/plural.ts';
import type { Installed, LogAudit } from '../../../libs/kinds/receipts/index.ts';
import { coloursFor } from '../../../libs/report/colours.ts';
import { findingText } from '../../../libs/report/finding-text.ts';
import { envelope, jsonText, rowOf } from '../../../libs/report/rows.ts';

const TOOL = 'receipts';

export const EXPLANATION = `When a coding agent ends a turn, receipts compares its final message with the session's log and the repository.
It speaks only when the facts contradict a claim. It uses no model and no network, runs none of your commands,
and writes nothing.

It catches
  tests, build, lint, type check   never ran; failed, even behind a pipe or "|| true"; code edited after the last run
  tests                            none in the run; a subset called "all"; a count that the output contradicts
  files                            said to be modified, created, removed or renamed, and not
  citations                        a file:line that does not exist
  versions, dependencies           missing from the manifest or the lockfile
  commits, pushes                  not made, failed, or with a hash that git does not know
  "verigraph's checks pass"        a stored result that failed, or none for the current files
in prose, lists, tables and check marks, in English, Simplified and Traditional Chinese, Japanese and Korean.

It stays silent on
  futures, hedges, conditions, questions, negations, quotations, code blocks, plans and unticked boxes
  a failure that the agent admits, and a claim scoped to what ran
  an earlier turn's work or someone else's, and docs or comments edited after a green run
  a success that a subagent, a script or an attached file reports; background tasks; a log that lags

Silence means that nothing contradicts the message, not that the message is true.
`;

export function printInstallation({ file, changed, notes }: Installed, wasRemoval = false): void {
  const done = wasRemoval ? `Removed the hook from ${file}.` : `Installed the hook in ${file}.`;
  console.log([changed ? done : `The hook is ${wasRemoval ? 'not' : 'already'} in ${file}.`, ...notes].join('\n'));
}

export function printAudit(
  file: string,
  { host, turns, claims, receipts, damagedLines }: LogAudit,
  json = false,
): void {
  if (json) {
    const rows = receipts.map(({ rule, message, line, turn, claim, evidence }) => ({
      ...rowOf({ rule, level: 'error', message, file, line }),
      turn,
      claim,
      evidence: evidence.join('\n'),
    }));
    process.stdout.write(jsonText({ ...envelope(TOOL, resolve(file), rows), turns, claims, host, damagedLines }));
  } else {
    for (const { rule, message, line, turn, claim, evidence } of receipts) {
      const text = [`Turn ${turn}: ${message}`, `claim: ${claim}`, ...evidence].join('\n');
      printFinding({ rule, level: 'error', message: text, file, line });
    }
    const counts = `${plural(turns, 'turn')} of ${host}, ${plural(claims, 'claim')}`;
    console.log(`${counts}: ${receipts.length || 'none'} contradicted.`);
  }

  const [line] = damagedLines;
  if (line === undefined) return;
  const message = `This line is not valid JSON, so its turn was not judged (${plural(damagedLines.length, 'such line')}).`;
  printFinding({ rule: 'damaged-log', level: 'warn', message, file, line }, process.stderr);
}

export function printDiagnosis(findings: readonly Finding[], json = false): void {
  if (json) return void process.stdout.write(jsonText(envelope(TOOL, process.cwd(), findings.map(rowOf))));
  console.log(`verigraph receipts ${packageVersion()}`);
  for (const finding of findings) printFinding(finding);
}

function printFinding(finding: Finding, stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(`${findingText(finding, coloursFor(stream, process.env))}\n`);
}
