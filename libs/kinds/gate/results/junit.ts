import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { VerigraphError, messageOf } from '../../../core/error.ts';
import { abridgedError, type TestStatus } from './ledger.ts';

/** A `testcase` element, or a suite that failed without one. */
export interface JunitTest {
  name: string;
  status: TestStatus;
  error?: string;
  /** Where an ID may appear: the name, the class name, the properties and the names of the suites around it. */
  labels: string[];
}

/** fast-xml-parser's ordered form: the one key besides `:@` is the tag, and holds the children. */
type Node = { ':@'?: Record<string, string>; '#text'?: string } & Record<string, unknown>;

const DEEPEST_NESTING = 100;
const SKIPPED = /^(?:disabled|skipped|skip|ignored|notrun|pending|suppressed)$/i;
const FAILED = /^(?:fail|failed|failure|error)$/i;
const ID_PROPERTY = /^(?:test|case|test.?case)?.?ids?$/i;
const CAPITAL_IN_A_TAG = /<(?:[A-Z]|test[CS])/;
// `node --test` ends its report with totals in comments. A test that has subtests shows its own failure nowhere else.
const NODE_COUNTS_A_FAILURE = /<!-- (?:fail|cancelled) [1-9]\d* -->(?:\s*<!--[^<>]*>)*\s*<\/testsuites>/;
const NODE_TOTALS_LENGTH = 1000;
const ESCAPES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

/** Every test at any depth. The totals in headers are often wrong, and count only where no test is listed. */
export function parseJunit(text: string, file: string): JunitTest[] {
  // XML allows nothing before its declaration, yet a script that prints a report often starts with an empty line.
  const roots = parseXml(text.replace(/^(\s+)<\?xml\s[^>]*>/, '$1'), file);
  if (!roots.some((node) => node.testsuites ?? node.testsuite)) {
    throw new VerigraphError('This is not JUnit XML: its root is not <testsuites> or <testsuite>.', { file });
  }
  const tests: JunitTest[] = [];
  visit(roots, [], tests);
  if (NODE_COUNTS_A_FAILURE.test(text.slice(-NODE_TOTALS_LENGTH)) && tests.every(({ status }) => status !== 'fail')) {
    const error = 'Its totals count a failure that it does not list, as when a test fails after its subtests passed.';
    tests.push({ name: 'node --test', status: 'fail', error, labels: [] });
  }
  return tests;
}

function parseXml(text: string, file: string): Node[] {
  // The parser alone would accept a file that was cut short, and the test at the cut would look passed.
  const validity = XMLValidator.validate(text);
  if (validity !== true) {
    throw new VerigraphError(
      `The XML is cut short or malformed: ${validity.err.msg.slice(0, 200).replace(/\s+/g, ' ')}`,
      {
        file,
        line: validity.err.line,
        advice: 'Run the tests again, and let the runner finish.',
      },
    );
  }
  try {
    return new XMLParser({
      preserveOrder: true,
      ignoreAttributes: false,
      attributeNamePrefix: '',
      removeNSPrefix: /<\w+:testsuite/i.test(text),
      ...(CAPITAL_IN_A_TAG.test(text) && { transformTagName: lowerCase, transformAttributeName: lowerCase }),
      parseTagValue: false,
      processEntities: false,
      maxNestedTags: DEEPEST_NESTING,
      jPath: false,
    }).parse(text) as Node[];
  } catch (error) {
    throw new VerigraphError(`The XML cannot be read: ${messageOf(error)}`, { file });
  }
}

function lowerCase(name: string): string {
  return name.toLowerCase();
}

function visit(nodes: Node[], around: string[], tests: JunitTest[]): void {
  for (const node of nodes) {
    const suite = childrenOf(node, 'testsuite') ?? childrenOf(node, 'testsuites');
    const test = childrenOf(node, 'testcase');
    if (test) {
      tests.push(testOf(node, test, around));
      visit(test, around, tests);
    }
    if (!suite) continue;
    // Other properties of a suite describe the run, and may quote a command line that names any test.
    const own = [attribute(node, 'name'), ...propertiesOf(suite, ID_PROPERTY)];
    const labels = [...around, ...own.filter(Boolean)];
    const before = tests.length;
    visit(suite, labels, tests);
    const claimsFailure = Number(attribute(node, 'failures')) > 0 || Number(attribute(node, 'errors')) > 0;
    const unlisted = tests.length === before && claimsFailure ? 'It reports a failure, and lists no test.' : undefined;
    const error = failureIn(suite) ?? unlisted;
    if (error !== undefined) tests.push({ name: own[0] ?? '', status: 'fail', error, labels });
  }
}

function testOf(node: Node, children: Node[], around: string[]): JunitTest {
  const name = attribute(node, 'name');
  const labels = [name, attribute(node, 'classname'), ...propertiesOf(children), ...around];
  const states = [attribute(node, 'status'), attribute(node, 'result')];
  const error = failureIn(children) ?? (states.some((state) => FAILED.test(state)) ? '' : undefined);
  if (error !== undefined) return { name, labels, status: 'fail', error };
  const isSkipped = children.some((child) => child.skipped) || states.some((state) => SKIPPED.test(state));
  return { name, labels, status: isSkipped ? 'skip' : 'pass' };
}

/** Being there is what counts: an empty `<failure/>` gives an empty text. */
function failureIn(children: Node[]): string | undefined {
  const node = children.find((child) => child.failure ?? child.error);
  if (!node) return undefined;
  const body = (childrenOf(node, 'failure') ?? childrenOf(node, 'error') ?? []).map((child) => child['#text'] ?? '');
  return abridgedError(attribute(node, 'message') || unescaped(body.join('\n')).trim());
}

function propertiesOf(children: Node[], named?: RegExp): string[] {
  return children
    .flatMap((child) => childrenOf(child, 'properties') ?? [])
    .filter((property) => property.property && (named?.test(attribute(property, 'name')) ?? true))
    .map((property) => attribute(property, 'value'));
}

function childrenOf(node: Node, tag: string): Node[] | undefined {
  return node[tag] as Node[] | undefined;
}

function attribute(node: Node, name: string): string {
  return unescaped(node[':@']?.[name] ?? '');
}

/** XML's own escapes only. An entity from a DTD stays as written. */
function unescaped(text: string): string {
  if (!text.includes('&')) return text;
  return text.replace(
    /&(?:(lt|gt|amp|quot|apos)|#(\d{1,7}|x[\da-fA-F]{1,6}));/g,
    (whole, name?: string, code?: string) => {
      const point = Number(`0${code}`);
      return name ? (ESCAPES[name] ?? whole) : point <= 0x10ffff ? String.fromCodePoint(point) : whole;
    },
  );
}
