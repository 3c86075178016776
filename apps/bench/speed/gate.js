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

export function* gate(scratch) {
  const results = Array.from({ length: SCENARIOS }, (_, scenario) => idsOf(scenario))
    .flat()
    .map((id) => `${JSON.stringify({ id, status: 'pass', duration_ms: 3, timestamp: '2026-01-01T00:00:00Z' })}\n`);
  const cwd = writeRepository(join(scratch, 'gate'), {
    'logos/logos.config.json': { name: 'bench' },
    ...numbered(SCENARIOS, (n) => `logos/resources/test/S${n}-test-cases.md`, specOf),
    'logos/resources/verify/test-results.jsonl': results.join(''),
  });
  const command = { argv: [...VERIGRAPH, 'gate', '--format', 'json'], cwd, proof: /"passed_count": ?100000\b/ };
  const { ours, theirs } = race({ ours: command, theirs: BARE_NODE }, 9);
  yield {
    work: 'gate, 100,000 cases and results',
    ours,
    against: '`node -e 0`',
    theirs,
    target: 16,
    mostMegabytes: 200,
  };
}
