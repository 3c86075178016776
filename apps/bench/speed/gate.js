import { join } from 'node:path';
import { BARE_NODE, VERIGRAPH, numbered, race, writeRepository } from './measure.js';

const SCENARIOS = 100;
const CASES_EACH = 1000;

const idsOf = (scenario) => Array.from({ length: CASES_EACH }, (_, index) => `UT-S${scenario}-${index}`);

const specOf = (scenario) => `# S${scenario}

| ID | Description | Expected |
|---|---|---|
${idsOf(scenario)
  .map((id) => `| ${id} | Handles one more input | It is accepted |`)
  .join('\n')}

## Coverage checklist

- [x] Every branch has a case

## Acceptance criteria traceability

| AC ID | Criterion | Cases |
|---|---|---|
| S${scenario}-AC-01 | It works | ${idsOf(scenario).slice(0, 3).join(', ')} |
`;

const suiteOf = (scenario) => {
  const file = `test/s${scenario}.test.ts`;
  const testOf = (id) => `<testcase classname="${file}" name="${id} handles one more input" time="0.003"></testcase>\n`;
  return `<testsuite name="${file}" tests="${CASES_EACH}" failures="0">\n${idsOf(scenario).map(testOf).join('')}</testsuite>\n`;
};
const linesOf = (scenario) =>
  idsOf(scenario)
    .map((id) => `${JSON.stringify({ id, status: 'pass', duration_ms: 3, timestamp: '2026-01-01T00:00:00Z' })}\n`)
    .join('');
const everyScenario = (textOf) => Array.from({ length: SCENARIOS }, (_, scenario) => textOf(scenario)).join('');

const FORMATS = [
  { name: 'JSONL', file: 'results.jsonl', text: () => everyScenario(linesOf) },
  { name: 'JUnit XML', file: 'junit.xml', text: () => `<testsuites>\n${everyScenario(suiteOf)}</testsuites>\n` },
];

export function* gate(scratch) {
  for (const { name, file, text } of FORMATS) {
    const cwd = writeRepository(join(scratch, file), {
      'logos/logos.config.json': { name: 'bench', verify: { result_path: file } },
      ...numbered(SCENARIOS, (n) => `logos/resources/test/S${n}-test-cases.md`, specOf),
      [file]: text(),
    });
    const command = { argv: [...VERIGRAPH, 'gate', '--format', 'json'], cwd, proof: /"passed_count": ?100000\b/ };
    const { ours, theirs } = race({ ours: command, theirs: BARE_NODE }, 9);
    yield {
      work: `gate, 100,000 cases and results in ${name}`,
      ours,
      against: '`node -e 0`',
      theirs,
      target: 16,
      mostMegabytes: 200,
    };
  }
}
