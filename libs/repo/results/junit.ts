import { VerigraphError } from '../../core/error.ts';
import type { Environment } from '../../core/workspace.ts';
import { errorText, type TestResult } from './model.ts';
import { detached, walkXml, type Attributes } from './xml.ts';

interface Element {
  tag: string;
  attributes: Attributes;
  /** The text of its first `failure` or `error`. Being there is what counts, so it may be empty. */
  error?: string;
}

interface OpenSuite extends Element {
  names: string[];
  properties: string[];
  file?: string;
  /** Where its tests begin among those of the file. */
  start: number;
  /** How many failures had been seen in the file when it began. */
  failuresBefore: number;
  ownTests: number;
  /** Its own tests that passed in no time at all. */
  instant: TestResult[];
}

interface OpenTest extends Element {
  properties: string[];
  skipped?: Attributes;
}

const PASSED = /^(?:|run|ok|pass(?:ed)?|success(?:ful)?|succeeded|completed?|executed|fixed|flaky|[01]|true)$/i;
const FAILED = /^(?:fail|error|hook.?error|broken|regression|timed?.?out|abort|crash|interrupt|cancel)/i;
const ALLOWED_TO_FAIL = /\btodo\b|may.?fail|xfail|expected.?fail/i;
const FAILURE_TAG = /^(?:flaky|rerun)?(?:failure|error)$/;
const ID_PROPERTY = /^(?:test|case|test.?case)?.?ids?$/i;
// `node --test` ends its report with totals in comments. A test that has subtests shows its own failure nowhere else.
const NODE_TOTAL = /^ (fail|cancelled) (\d+) $/;
/** These runners write a retried test once, so two tests with one name are two tests. */
const NEVER_REPEATS = /^(?:jest|vitest|pytest) tests$/;

/** Every test of a JUnit XML report, at any depth, and every failure that belongs to no test. */
export function parseJunit(parts: Iterable<string>, file: string, env: Environment = {}): TestResult[] {
  const tests: TestResult[] = [];
  const elements: Element[] = [];
  const suites: OpenSuite[] = [];
  let failuresSeen = 0;
  let nodeFailures: number | undefined;
  let mayRepeat = true;

  function open(tag: string, attributes: Attributes): boolean {
    const parent = elements.at(-1);
    if (tag === 'testsuite' || tag === 'testsuites') {
      const outer = suites.at(-1);
      const [name, path] = [detached(attributes.name), attributes.file ?? attributes.filepath];
      mayRepeat &&= !NEVER_REPEATS.test(name);
      const names = [...(outer?.names ?? []), ...(name ? [name] : [])];
      const place = { names, properties: outer?.properties ?? [], file: path ? detached(path) : outer?.file };
      const suite = { tag, attributes, ...place, start: tests.length, failuresBefore: failuresSeen };
      elements.push(suites[suites.push({ ...suite, ownTests: 0, instant: [] }) - 1] as OpenSuite);
      return false;
    }
    if (!parent)
      throw new VerigraphError('This is not JUnit XML: its root is not <testsuites> or <testsuite>.', {
        file,
        advice: 'Have the test runner write JUnit XML, or take this file out of gate.results.',
      });
    const owner = elements.at(-2);
    // A suite's other properties describe the run, and may quote a command line that names any test.
    if (tag === 'property' && owner && 'properties' in owner) {
      const isKept = owner.tag === 'testcase' || ID_PROPERTY.test(attributes.name ?? '');
      if (isKept) owner.properties = [...(owner as OpenTest).properties, detached(attributes.value)];
    }
    if (tag === 'skipped') (parent as OpenTest).skipped = attributes;
    if (FAILURE_TAG.test(tag)) failuresSeen += 1;
    const properties = tag === 'testcase' ? suites.at(-1)?.properties : undefined;
    elements.push(properties ? ({ tag, attributes, properties } as OpenTest) : { tag, attributes });
    return (tag === 'failure' || tag === 'error') && !attributes.message;
  }

  function close(text: string): void {
    const element = elements.pop();
    const [parent, suite] = [elements.at(-1), suites.at(-1)];
    if (!element || !suite) return;
    if (element === suite) endSuite(suite);
    else if (element.tag === 'testcase') endTest(element as OpenTest, suite);
    else if (parent && (element.tag === 'failure' || element.tag === 'error')) {
      parent.error ??= detached(errorText(element.attributes.message || text.trim(), env));
    }
  }

  function endTest(element: OpenTest, suite: OpenSuite): void {
    const test = testOf(element, suite);
    if (test.status === 'fail' && element.error === undefined) failuresSeen += 1;
    if (test.status === 'pass' && element.attributes.time === '0') suite.instant.push(test);
    suite.ownTests += 1;
    tests.push(test);
  }

  function endSuite(suite: OpenSuite): void {
    suites.pop();
    const own = tests.slice(suite.start);
    markTodos(suite);
    if (mayRepeat && nodeFailures === undefined && suite.ownTests > 0) markRetries(own);
    if (nodeFailures !== undefined) for (const test of own) test.mayBeRetried = undefined;
    const hasFailure = own.some(({ status, mayBeRetried }) => status === 'fail' && !mayBeRetried);
    const isUncounted = failureTotal(suite) > failuresSeen - suite.failuresBefore || (nodeFailures ?? 0) > 0;
    const error = suite.error ?? (hasFailure ? undefined : hiddenFailure(own, suite, isUncounted));
    if (error === undefined) return;
    const { names, properties } = suite;
    const name = names.at(-1) ?? file;
    tests.push({ name, classname: '', suites: names, properties, status: 'fail', error, isSuite: true });
  }

  function comment(text: string): void {
    const count = NODE_TOTAL.exec(text)?.[2];
    if (count) nodeFailures = (nodeFailures ?? 0) + Number(count);
  }

  walkXml(parts, file, { open, close, comment });
  return tests;
}

function testOf({ attributes, error, skipped, properties }: OpenTest, suite: OpenSuite): TestResult {
  const { status = '', result = '' } = attributes;
  const test: TestResult = {
    name: detached(attributes.name),
    classname: detached(attributes.classname),
    suites: suite.names,
    properties,
    status: 'pass',
  };
  const file = attributes.file ? detached(attributes.file) : suite.file;
  if (file) test.file = file;
  const isAllowed =
    skipped && (ALLOWED_TO_FAIL.test(`${skipped.type} ${skipped.message}`) || failureTotal(suite) === 0);
  if ((error !== undefined || FAILED.test(status) || FAILED.test(result)) && !isAllowed) {
    return { ...test, status: 'fail', error: error ?? '' };
  }
  // Runners have many words for a test that did not run, so only a known word for a pass counts as one.
  if (skipped || !PASSED.test(status) || !PASSED.test(result)) test.status = 'skip';
  return test;
}

/** NaN when the suite gives no totals. */
function failureTotal({ attributes: { failures, errors } }: OpenSuite): number {
  return failures === undefined && errors === undefined ? NaN : Number(failures ?? 0) + Number(errors ?? 0);
}

function hiddenFailure(tests: readonly TestResult[], suite: OpenSuite, isUncounted: boolean): string | undefined {
  if (isUncounted) return 'Its totals count a failure that no test shows, such as a build error or a failed hook.';
  // pytest opens a test's element before it knows the name, and closes the report as it stands when it is stopped.
  const last = suite.ownTests > 0 ? tests.at(-1) : undefined;
  if (last?.name !== '' || last.status !== 'pass') return undefined;
  // A report in which no test has a name, and whose total agrees, is only terse.
  if (tests.every(({ name }) => name === '') && suite.attributes.tests !== '0') return undefined;
  last.status = 'skip';
  return 'The run was interrupted, so the tests after this point never ran.';
}

/** jest-junit writes a todo like a test that passed in no time, and leaves it out of the suite's total. */
function markTodos({ attributes, ownTests, instant }: OpenSuite): void {
  const todos = ownTests - Number(attributes.tests ?? ownTests);
  if (todos <= 0 || todos > instant.length) return;
  for (const test of instant)
    Object.assign(test, { status: 'skip' }, instant.length > todos && { mayHavePassed: true });
}

/** Gradle and gotestsum write each attempt as a test of its own. */
function markRetries(tests: readonly TestResult[]): void {
  if (!tests.some(({ status }) => status === 'fail')) return;
  const passedLater = new Set<string>();
  for (const test of tests.toReversed()) {
    const key = [test.classname, test.name, ...test.suites].join('\0');
    if (test.status === 'pass' && test.name !== '') passedLater.add(key);
    else if (test.status === 'fail' && passedLater.has(key)) test.mayBeRetried = true;
  }
}
