import type { Workspace } from '../../core/workspace.ts';

export type ReadFormat = 'junit' | 'jsonl' | 'cucumber-json' | 'cucumber-messages';

/** A format of test results that is not read. It is recognised so that a failure in it cannot go unseen. */
export interface OtherFormat {
  name: string;
  start: RegExp;
  failure: RegExp;
}

const XML_ROOT = /<(?:\w+:)?([A-Za-z][\w.-]*)[\s>/]/;
const COUNTS_A_FAILURE = (key: string): RegExp => new RegExp(String.raw`"(?:${key})": ?[1-9]`);
const OTHER_XML: OtherFormat[] = [
  { name: 'NUnit', start: /^test-(?:run|results)$/, failure: / result="(?:Failed|Failure|Error)"/ },
  { name: 'TRX', start: /^TestRun$/, failure: / outcome="(?:Failed|Error|Timeout|Aborted)"/ },
  { name: 'xUnit.net', start: /^assemblies$/, failure: / result="Fail"|<error[ >]/ },
  { name: 'TestNG', start: /^testng-results$/, failure: /<testng-results[^>]* failed="[1-9]/ },
  { name: 'Robot Framework', start: /^robot$/, failure: /<stat [^>]*fail="[1-9]/ },
  { name: 'Catch2', start: /^Catch(?:2TestRun)?$/, failure: /<OverallResult success="false"/ },
  {
    name: 'Boost.Test',
    start: /^Test(?:Log|Result)$/,
    failure: /<(?:Error|FatalError|Exception)[ >]| result="(?:failed|aborted)"/,
  },
];
const OTHER_TEXT: OtherFormat[] = [
  { name: "Go's JSON", start: /^\{"(?:Time|Action)":.*"Package":/m, failure: /"Action":"(?:build-)?fail"/ },
  { name: "Jest's JSON", start: /"numFailedTests":/, failure: COUNTS_A_FAILURE('numFailedTests|numFailedTestSuites') },
  { name: "Mocha's JSON", start: /^\{\s*"stats": ?\{\s*"suites"/, failure: COUNTS_A_FAILURE('failures') },
  { name: "pytest's JSON", start: /"exitcode": ?\d|^\{"pytest_version"/, failure: /"outcome": ?"(?:failed|error)"/ },
  { name: 'CTRF', start: /"results": ?\{\s*"tool":|"reportFormat": ?"CTRF"/, failure: COUNTS_A_FAILURE('failed') },
  {
    name: 'TAP',
    start: /^(?:TAP version \d|1\.\.\d+$|(?:not )?ok \d)/,
    failure: /^\s*not ok\b(?!.*# *(?:todo|skip))/im,
  },
];
const RESULT_FIELD = /"status" ?: ?" ?(?:pass|fail|skip)/i;
const RECORD_LINE = /^\{(?=.*"id" ?:)(?=.*"status" ?: ?"(?:pass|fail|skip)").*\}\s*$/m;

/**
 * Tells a file's format from its name and its first lines, whatever its size. Gives nothing for a file that holds no
 * test results, such as a coverage report. A file that is empty or damaged goes by its name, so that reading it fails.
 */
export function formatOf(workspace: Workspace, file: string): ReadFormat | OtherFormat | undefined {
  const start = startOfFile(workspace, file);
  if (/\.(?:xml|junit|trx)$/i.test(file) || start.startsWith('<')) {
    const root = XML_ROOT.exec(start.replace(/<!--[^]*?-->/g, ''))?.[1];
    if (root === undefined || /^testsuites?$/i.test(root)) return 'junit';
    const listsTests = /<test-?case[\s>]/i.test(start);
    const unknown = listsTests
      ? { name: `<${root}> XML`, start: XML_ROOT, failure: /<(?:failure|error)[\s>/]/i }
      : undefined;
    return OTHER_XML.find((format) => format.start.test(root)) ?? unknown;
  }
  if (/^\{"(?:meta":\{.*"protocolVersion"|gherkinDocument")/m.test(start)) return 'cucumber-messages';
  if (/^\[\s*\{/.test(start) && /"elements" ?: ?\[/.test(start) && start.includes('"keyword"')) return 'cucumber-json';
  if (RECORD_LINE.test(start)) return 'jsonl';
  const other = OTHER_TEXT.find((format) => format.start.test(start));
  if (other || !/\.(?:jsonl|ndjson)$/i.test(file)) return other;
  return RESULT_FIELD.test(start) || !start.includes('}') ? 'jsonl' : undefined;
}

export function showsFailure(workspace: Workspace, file: string, { failure }: OtherFormat): boolean {
  let previous = '';
  for (const part of workspace.readTextInParts(file)) {
    if (failure.test(previous + part)) return true;
    previous = part;
  }
  return false;
}

function startOfFile(workspace: Workspace, file: string): string {
  try {
    const [start = ''] = workspace.readTextInParts(file);
    return start.trimStart();
  } catch {
    return '';
  }
}
