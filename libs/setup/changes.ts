import { CONFIG_FILE, OUT_FOLDER } from '../workspace/paths.ts';
import { NX_JSON, withPlugin } from './nx-json.ts';

export interface Change {
  path: string;
  text: string;
}

/** A file's text with its own line ends, or nothing when it is absent. */
export type ReadFile = (path: string) => string | undefined;

const NEW_CONFIG = `{
  "$schema": "./node_modules/verigraph/dist/schema.json",
  "version": 1
}
`;

const NEW_NX_JSON = `{
  "$schema": "./node_modules/nx/schemas/nx-schema.json",
  "analytics": false,
  "cacheDirectory": ".nx/cache"
}
`;

/** The files to write so that a repository is set up. Nothing for one that already is. */
export function setupChanges(read: ReadFile, { addNx = false } = {}): Change[] {
  const nxJson = read(NX_JSON);
  const isNxNew = addNx && nxJson === undefined;
  const ignored = [OUT_FOLDER, ...(isNxNew ? ['.nx/cache', '.nx/workspace-data'] : [])];
  const wanted: Change[] = [
    { path: CONFIG_FILE, text: read(CONFIG_FILE) ?? NEW_CONFIG },
    { path: '.gitignore', text: ignored.reduce(withIgnored, read('.gitignore') ?? '') },
    ...(isNxNew || nxJson !== undefined ? [{ path: NX_JSON, text: withPlugin(nxJson ?? NEW_NX_JSON) }] : []),
  ];
  return wanted.filter(({ path, text }) => text !== read(path));
}

function withIgnored(text: string, folder: string): string {
  const isThere = text.split('\n').some((line) => line.trim().replace(/^\/|\/$/g, '') === folder);
  if (isThere) return text;
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  return `${text}${text === '' || text.endsWith('\n') ? '' : lineEnd}${folder}/${lineEnd}`;
}
