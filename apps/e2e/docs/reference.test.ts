// The two reference pages are made from the code. `npx vitest run apps/e2e/docs --update` writes them again.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fencesIn } from '../../../libs/kinds/docex/index.ts';
import { configJsonSchema } from '../../../libs/engine/config-schema.ts';
import { FolderWorkspace } from '../../../libs/repo/files/folder-workspace.ts';
import { program } from '../../cli/program.ts';
import { PROJECT_ROOT } from '../support/cli.ts';

const project = new FolderWorkspace(PROJECT_ROOT);
const plain = (text) =>
  text.replace(/`[^`]*`|[*<]/g, (part) => (part.length > 1 ? part : `\\${part}`)).replaceAll('|', '\\|');
const table = (columns, rows) =>
  [columns, columns.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;

const leavesOf = (command) => [
  // These two are commands themselves, and also have one under them.
  ...(command.commands.length === 0 || ['review', 'docex'].includes(command.name()) ? [command] : []),
  ...command.commands.flatMap(leavesOf),
];
const pathOf = (command) => (command.parent ? `${pathOf(command.parent)} ${command.name()}` : command.name());

const PAGES = {
  init: 'getting-started',
  verify: 'getting-started',
  inputs: 'nx',
  probe: 'probes',
  report: 'reports',
  cache: 'remote-cache',
};

function pageOf(command) {
  const [, first, second] = pathOf(command).split(' ');
  return `${second === 'gate' ? 'probe-gates' : (PAGES[first] ?? first)}.md`;
}

/** True when the command's page runs it, and compares what it prints. */
async function hasExample(command) {
  const { fences } = await fencesIn(project, {}, `docs/${pageOf(command)}`);
  const isLabelled = (fence, label) => fence?.label === label;
  return fences.some(
    (fence, index) =>
      isLabelled(fence, 'runnable') &&
      fence.code.includes(pathOf(command)) &&
      (fence.code.startsWith('$ ') || isLabelled(fences[index + 1], 'output')),
  );
}

function argumentRows(command) {
  const help = command.createHelp();
  return [
    ...command.registeredArguments.map((it) => [it.name(), help.argumentDescription(it)]),
    ...command.options.filter((it) => !it.hidden).map((it) => [it.flags, help.optionDescription(it)]),
  ].map(([name, meaning]) => [plain(`\`${name}\``), plain(meaning)]);
}

const isSameRow = (a, b) => a.join() === b.join();
const ALL_ROWS = leavesOf(program).flatMap(argumentRows);
/** A flag that many commands share is explained once. */
const COMMON_ROWS = ALL_ROWS.filter((row) => {
  const same = ALL_ROWS.filter((other) => isSameRow(row, other));
  return same.length >= 5 && same[0] === row;
});

function commandSection(command) {
  const isCommon = (row) => COMMON_ROWS.some((other) => isSameRow(row, other));
  const rows = argumentRows(command).filter((row) => !isCommon(row));
  const common = argumentRows(command)
    .filter(isCommon)
    .map(([name]) => `[${name.slice(1, -1)}]`);
  const own = command.usage().replace('[options]', rows.some(([name]) => name.startsWith('`-')) ? '[options]' : '');
  return [
    `## ${pathOf(command)}`,
    `\`${[pathOf(command), ...common, own.trim()].filter(Boolean).join(' ')}\``,
    `${plain(sentence(command.description()))} [Manual and example](${pageOf(command)}).`,
    ...(rows.length > 0 ? [table(['Argument', 'Meaning'], rows)] : []),
  ].join('\n\n');
}

function typeOf(schema) {
  if (schema.anyOf) return [...new Set(schema.anyOf.map(typeOf))].join(' or ');
  if (schema.enum || 'const' in schema) return (schema.enum ?? [schema.const]).map((it) => `\`${it}\``).join(', ');
  return schema.type === 'array' ? 'list' : schema.type;
}

function keysOf(schema, path) {
  return [
    ...Object.entries(schema.properties ?? {}).flatMap(([name, key]) => {
      const keyPath = path ? `${path}.${name}` : name;
      return [{ path: keyPath, type: typeOf(key), description: key.description }, ...keysOf(key, keyPath)];
    }),
    ...(schema.items ? keysOf(schema.items, `${path}[]`) : []),
    ...(schema.additionalProperties ? keysOf(schema.additionalProperties, `${path}.NAME`) : []),
    ...(schema.anyOf ?? []).flatMap((choice) => keysOf(choice, path)),
  ];
}

test('every command has an example that runs, with its output compared', async () => {
  for (const command of leavesOf(program)) expect(await hasExample(command), pathOf(command)).toBe(true);
});

test('docs/commands.md lists the commands as they are', async () => {
  const page = `# Commands

Exit codes are 0 passed, 1 findings, 2 could not run, and 130 interrupted, unless a command's page says otherwise.
\`--json\` prints one object on stdout, and nothing else. \`NO_COLOR\` turns colours off. Many commands share these flags:

${table(['Flag', 'Meaning'], COMMON_ROWS)}

${leavesOf(program).map(commandSection).join('\n\n')}
`;
  await expect(page).toMatchFileSnapshot(join(PROJECT_ROOT, 'docs/commands.md'));
});

test('docs/configuration.md describes every key', async () => {
  const keys = keysOf(configJsonSchema(), '');
  expect(keys.filter(({ description }) => !description).map(({ path }) => path)).toEqual([]);
  const rows = keys.map(({ path, type, description }) => {
    const first = keys.find((key) => key.description === description);
    return [`\`${path}\``, type, first.path === path ? plain(description) : `As \`${first.path}\`.`];
  });
  const page = `# Configuration

\`verigraph.json\` stands at the repository's root. It is JSON with comments, of at most 1 MB, and \`{}\` is valid. An unknown
key is an error. Paths and patterns start at the root. The package ships the JSON Schema as \`verigraph/schema.json\`.

${table(['Key', 'Type', 'Meaning'], rows)}
`;
  await expect(page).toMatchFileSnapshot(join(PROJECT_ROOT, 'docs/configuration.md'));
});
