import { applyEdits, modify } from 'jsonc-parser';
import { VerigraphError } from '../core/error.ts';
import { isMapping } from '../core/mapping.ts';
import { parseJsonc } from '../repo/settings/jsonc.ts';
import { CHECK_EXECUTOR, VERIFY_EXECUTOR } from './executor-names.ts';

export const NX_JSON = 'nx.json';

interface NxJson {
  plugins?: (string | { plugin?: string } | null)[];
  targetDefaults?: Record<string, unknown>;
}

/** Registers the plugin, and keeps the rest of the text as it was, comments included. */
export function withPlugin(text: string): string {
  const { plugins = [], targetDefaults = {} } = readNxJson(text);
  const edits: [(string | number)[], unknown][] = [];
  if (!plugins.some((entry) => entry === 'verigraph' || (typeof entry === 'object' && entry?.plugin === 'verigraph')))
    edits.push([['plugins', plugins.length], 'verigraph']);
  // A key that names an executor wins over one that names a target, so these keep the host's defaults off our targets.
  for (const executor of [CHECK_EXECUTOR, VERIFY_EXECUTOR]) {
    if (!(executor in targetDefaults)) edits.push([['targetDefaults', executor], {}]);
  }
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length };
  return edits.reduce(
    (edited, [path, value]) => applyEdits(edited, modify(edited, path, value, { formattingOptions })),
    text,
  );
}

function readNxJson(text: string): NxJson {
  const json = parseJsonc(text, NX_JSON);
  if (isMapping(json) && Array.isArray(json.plugins ?? []) && isMapping(json.targetDefaults ?? {})) return json;
  throw new VerigraphError('This must be an object, with a list as "plugins" and an object as "targetDefaults".', {
    file: NX_JSON,
  });
}
