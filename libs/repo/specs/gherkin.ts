import { AstBuilder, GherkinClassicTokenMatcher, Parser, compile } from '@cucumber/gherkin';
import { IdGenerator, type GherkinDocument, type Scenario, type Tag } from '@cucumber/messages';
import { groupBy } from '../../core/collections.ts';
import { VerigraphError, messageOf } from '../../core/error.ts';
import { addCase, type Feature, type Specs } from './model.ts';

/** Reads a `.feature` file with Cucumber's parser. A scenario is a case, and so is an outline with all its examples. */
export function readGherkin(text: string, file: string, specs: Specs): void {
  const newId = IdGenerator.incrementing();
  const document = parse(text, file, newId);
  if (!document.feature) return;
  const { name, children, tags } = document.feature;
  const feature: Feature = { name: name || file, format: 'gherkin', file };
  const runsOf = groupBy(compile(document, file, newId), ({ astNodeIds }) => astNodeIds[0]);

  function define(scenario: Scenario | undefined, inherited: readonly Tag[], group?: string): void {
    if (!scenario) return;
    const { line } = scenario.location;
    const runs = runsOf.get(scenario.id) ?? [];
    const manual = [...inherited, ...scenario.tags].some((tag) => tag.name.toLowerCase() === '@manual');
    const examples = scenario.examples.length > 0 ? runs.map((run) => run.name) : undefined;
    const id = scenario.name || `line ${line}`;
    addCase(specs, { id, feature, text: '', manual, group, examples, file, line }, () => false);
  }

  for (const { scenario, rule } of children) {
    define(scenario, tags);
    for (const child of rule?.children ?? []) define(child.scenario, [...tags, ...(rule?.tags ?? [])], rule?.name);
  }
}

function parse(text: string, file: string, newId: IdGenerator.NewId): GherkinDocument {
  try {
    return new Parser(new AstBuilder(newId), new GherkinClassicTokenMatcher()).parse(text);
  } catch (error) {
    // The message lists every mistake, each as "(line:column): what was expected".
    const [, line, cause = messageOf(error)] = /\((\d+):\d+\): (.*)/.exec(messageOf(error)) ?? [];
    throw new VerigraphError(`This is not valid Gherkin: ${cause}`, { file, ...(line && { line: Number(line) }) });
  }
}
