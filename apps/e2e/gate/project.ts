import { gate } from '../../api/gate.ts';
import { cleanEnv } from '../support/cli.ts';
import { folder } from '../../../libs/test-support/folder.ts';

export const CONFIG = 'logos/logos.config.json';
export const SPEC = 'logos/resources/test/S01-test-cases.md';
export const RESULTS = 'logos/resources/verify/test-results.jsonl';
export const REPORT = 'logos/resources/verify/acceptance-report.md';
export const GUARD = 'logos/.openlogos-guard';
export const CHANGE = 'logos/changes/basket';

/** Two cases, a ticked item and a criterion that links the first case. Each part can be replaced. */
export function spec({
  cases = ['UT-S01-01', 'UT-S01-02'],
  checklist = '## 三、覆盖度校验\n\n- [x] every error has a case',
  criteria = ['| S01-AC-01 | adds up | UT-S01-01 |'],
  traceHeader = '## 四、验收条件追溯\n\n| AC ID | 验收条件 | 覆盖用例 |\n|--|--|--|',
} = {}) {
  const rows = cases.map((cell) => `| ${cell} | a case |`).join('\n');
  return `# Basket\n\n| ID | What |\n|--|--|\n${rows}\n\n${checklist}\n\n${traceHeader}\n${criteria.join('\n')}\n`;
}

/** JSONL from entries such as `'UT-S01-01 fail'`. The default status is pass. */
export function jsonl(...entries) {
  const records = entries.map((entry) => entry.split(' ')).map(([id, status = 'pass']) => ({ id, status }));
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}

/** JUnit XML from entries such as `'adds up: fail'`, or from a test's attributes. The default status is pass. */
export function junit(...entries) {
  const tests = entries.map((entry) => {
    const { name: written, ...more } = typeof entry === 'string' ? { name: entry } : entry;
    const [, name, status] = /^(.*?)(?:: (fail|skip))?$/.exec(written);
    const attributes = Object.entries({ name, ...more }).map(
      ([key, value]) => ` ${key}="${value.replaceAll('<', '&lt;')}"`,
    );
    return `<testcase${attributes.join('')}>${{ fail: '<failure/>', skip: '<skipped/>' }[status] ?? ''}</testcase>`;
  });
  return `<testsuite>${tests.join('')}</testsuite>`;
}

export const GREEN = jsonl('UT-S01-01', 'UT-S01-02');

/** The files of an openlogos project that passes, with an active change. */
export function logosFiles(files = {}) {
  return {
    [CONFIG]: { name: 'shop' },
    [GUARD]: { activeChange: 'basket' },
    [`${CHANGE}/proposal.md`]: '# Basket\n',
    [SPEC]: spec(),
    [RESULTS]: GREEN,
    ...files,
  };
}

export function logosProject(files = {}) {
  return folder(logosFiles(files));
}

export function judge(project, { env, ...options } = {}) {
  // The gate runs no example, so its configured mode applies even on a machine with no sandbox.
  return gate({ root: project.root, env: cleanEnv({ VERIGRAPH_SANDBOX: '', ...env }), ...options });
}

export function markers(project) {
  return ['VERIFY_PASS', 'VERIFY_FAIL'].filter((name) => project.has(`${CHANGE}/${name}`));
}

export function reportedVerdict(project, path = REPORT) {
  return /\*\*Gate 3\.5\*\* \| \*\*(\w+)/.exec(project.read(path))?.[1];
}
