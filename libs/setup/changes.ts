import { CONFIG_FILE, OUT_FOLDER } from '../repo/files/paths.ts';
import { appendToJson } from './json-append.ts';
import { NX_JSON, withPlugin } from './nx-json.ts';

export interface Change {
  path: string;
  text: string;
}

/** A file's text with its own line ends, or nothing when it is absent. */
export type ReadFile = (path: string) => string | undefined;

interface Choices {
  /** When to register the plugin. `always` also writes a missing `nx.json`. */
  plugin?: 'never' | 'with-nx' | 'always';
  /** False where no `node_modules` will hold the schema, which an editor would complain of. */
  schema?: boolean;
  /** For `docex.files` in a new configuration. With none, the default applies. */
  documents?: string[];
}

const SCHEMA = './node_modules/verigraph/dist/schema.json';

const NEW_NX_JSON = `{
  "$schema": "./node_modules/nx/schemas/nx-schema.json",
  "analytics": false,
  "cacheDirectory": ".nx/cache"
}
`;

/** The files to write so that a repository is set up. Nothing for one that already is. */
export function setupChanges(read: ReadFile, choices: Choices = {}): Change[] {
  const { plugin = 'with-nx' } = choices;
  const nxJson = plugin === 'never' ? undefined : read(NX_JSON);
  const isNxNew = plugin === 'always' && nxJson === undefined;
  const ignored = [OUT_FOLDER, ...(isNxNew ? ['.nx/cache', '.nx/workspace-data'] : [])];
  const wanted: Change[] = [
    { path: CONFIG_FILE, text: read(CONFIG_FILE) ?? newConfig(choices) },
    { path: '.gitignore', text: ignored.reduce(withIgnored, read('.gitignore') ?? '') },
    ...(isNxNew || nxJson !== undefined ? [{ path: NX_JSON, text: withPlugin(nxJson ?? NEW_NX_JSON) }] : []),
  ];
  return wanted.filter(({ path, text }) => text !== read(path));
}

function newConfig({ schema = true, documents = [] }: Choices): string {
  const config = {
    ...(schema && { $schema: SCHEMA }),
    version: 1,
    ...(documents.length > 0 && { docex: { files: [] } }),
  };
  return documents.reduce(
    (text, entry) => appendToJson(text, ['docex', 'files'], JSON.stringify(entry)),
    `${JSON.stringify(config, null, 2)}\n`,
  );
}

function withIgnored(text: string, folder: string): string {
  const isThere = text.split('\n').some((line) => line.trim().replace(/^\/|\/$/g, '') === folder);
  if (isThere) return text;
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  return `${text}${text === '' || text.endsWith('\n') ? '' : lineEnd}${folder}/${lineEnd}`;
}
