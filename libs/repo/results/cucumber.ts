import type { Envelope } from '@cucumber/messages';
import * as z from 'zod';
import { VerigraphError } from '../../core/error.ts';
import type { Environment } from '../../core/workspace.ts';
import { errorText, type TestResult } from './model.ts';

interface StepResult {
  status: string;
  message?: string;
}

const RERUN = 'Run the tests again, and let Cucumber finish.';

const steps = z
  .array(z.object({ result: z.object({ status: z.string(), error_message: z.unknown().optional() }).optional() }))
  .default([]);
const element = z.object({
  name: z.string().default(''),
  type: z.string().optional(),
  tags: z.array(z.union([z.string(), z.object({ name: z.string() })])).default([]),
  before: steps,
  steps,
  after: steps,
});
const report = z.array(
  z.object({ uri: z.string().optional(), name: z.string().default(''), elements: z.array(element).default([]) }),
);

/** Reads Cucumber's JSON report. */
export function parseCucumberJson(text: string, file: string, env: Environment): TestResult[] {
  const features = report.safeParse(parseJson(text, file));
  if (!features.success)
    throw new VerigraphError("This is not Cucumber's JSON report.", {
      file,
      advice: 'Have Cucumber write it with `--format json`, or take this file out of gate.results.',
    });
  return features.data.flatMap(({ uri, name: feature, elements }) => {
    let background: StepResult[] = [];
    return elements.flatMap(({ name, type, tags, before, steps, after }) => {
      const resultsOf = (list: typeof steps): StepResult[] =>
        list.map(({ result }) => ({
          status: result?.status ?? 'skipped',
          message: String(result?.error_message ?? ''),
        }));
      // Some implementations write the background before each scenario, as an element of its own.
      if (type === 'background') {
        background = resultsOf(steps).filter(({ status }) => status !== 'skipped');
        return [];
      }
      const results = [...background.splice(0), ...resultsOf([...before, ...steps, ...after])];
      const properties = tags.map((tag) => (typeof tag === 'string' ? tag : tag.name));
      return { name, classname: feature, suites: [], properties, file: uri, ...outcomeOf(results, env) };
    });
  });
}

/** Reads the stream of messages that Cucumber's `message` formatter writes. */
export function parseCucumberMessages(text: string, file: string, env: Environment): TestResult[] {
  const messages = text
    .split('\n')
    .flatMap((line, index) => (line.trim() ? [parseJson(line, file, index + 1) ?? {}] : []));
  const featureNames = new Map<string | undefined, string | undefined>();
  /** Scenarios, test cases and attempts each have IDs of their own, which all lead to the scenario. */
  const scenarios = new Map<string, Omit<TestResult, 'status'> | undefined>();
  const stepsOfAttempt = new Map<string, StepResult[]>();
  const tests: TestResult[] = [];
  let succeeded: boolean | undefined;
  for (const message of messages as Envelope[]) {
    const { gherkinDocument, pickle, testCase, testCaseStarted, testStepFinished, testCaseFinished } = message;
    if (gherkinDocument) featureNames.set(gherkinDocument.uri, gherkinDocument.feature?.name);
    if (pickle) {
      const [classname, properties] = [featureNames.get(pickle.uri) ?? '', pickle.tags.map(({ name }) => name)];
      scenarios.set(pickle.id, { name: pickle.name, classname, suites: [], properties, file: pickle.uri });
    }
    if (testCase) scenarios.set(testCase.id, scenarios.get(testCase.pickleId));
    if (testCaseStarted) {
      scenarios.set(testCaseStarted.id, scenarios.get(testCaseStarted.testCaseId));
      stepsOfAttempt.set(testCaseStarted.id, []);
    }
    if (testStepFinished) stepsOfAttempt.get(testStepFinished.testCaseStartedId)?.push(testStepFinished.testStepResult);
    if (testCaseFinished && !testCaseFinished.willBeRetried) {
      const attempt = testCaseFinished.testCaseStartedId;
      const scenario = scenarios.get(attempt);
      if (scenario) tests.push({ ...scenario, ...outcomeOf(stepsOfAttempt.get(attempt) ?? [], env) });
    }
    if (message.testRunFinished) succeeded = message.testRunFinished.success !== false;
  }
  if (succeeded === undefined)
    throw new VerigraphError('The report ends before the run does.', { file, advice: RERUN });
  if (succeeded || tests.some(({ status }) => status === 'fail')) return tests;
  const error = 'The run failed outside its scenarios, as when a hook throws.';
  return [...tests, { name: file, classname: '', suites: [], properties: [], status: 'fail', error, isSuite: true }];
}

/** As in Cucumber's own JUnit report, a step that is pending or undefined fails its scenario. */
function outcomeOf(results: readonly StepResult[], env: Environment): Pick<TestResult, 'status' | 'error'> {
  const bad = results.find(({ status }) => !/^(?:passed|skipped|untested)$/i.test(status));
  if (bad) return { status: 'fail', error: errorText(bad.message || `A step is ${bad.status.toLowerCase()}.`, env) };
  return { status: results.length > 0 && results.every(({ status }) => /^passed$/i.test(status)) ? 'pass' : 'skip' };
}

function parseJson(text: string, file: string, line?: number): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new VerigraphError('The JSON is cut short or malformed.', { file, line, advice: RERUN });
  }
}
