import { VerigraphError } from '../core/error.ts';
import { isMapping } from '../core/mapping.ts';
import { parseJsonc } from '../repo/settings/jsonc.ts';
import { CHECK_EXECUTOR, VERIFY_EXECUTOR } from './executor-names.ts';
import { appendToJson } from './json-append.ts';

export const NX_JSON = 'nx.json';

interface NxJson {
  plugins?: (string | { plugin?: string } | null)[];
  targetDefaults?: Record<string, unknown>;
}

/** Registers the plugin, and keeps the rest of the text as it was, comments included. */
export function withPlugin(text: string): string {
  const { plugins, targetDefaults } = readNxJson(text);
  let edited = text;
  if (!plugins) edited = appendToJson(edited, [], '"plugins": []');
  if (!plugins?.some((entry) => entry === 'verigraph' || (typeof entry === 'object' && entry?.plugin === 'verigraph')))
    edited = appendToJson(edited, ['plugins'], '"verigraph"');
  if (!targetDefaults) edited = appendToJson(edited, [], '"targetDefaults": {}');
  // A key that names an executor wins over one that names a target, so these keep the host's defaults off our targets.
  for (const executor of [CHECK_EXECUTOR, VERIFY_EXECUTOR]) {
    if (!(executor in (targetDefaults ?? {}))) edited = appendToJson(edited, ['targetDefaults'], `"${executor}": {}`);
  }
  return edited;
}

function readNxJson(text: string): NxJson {
  const json = parseJsonc(text, NX_JSON);
  const { plugins = [], targetDefaults = {} } = isMapping(json) ? json : {};
  if (isMapping(json) && Array.isArray(plugins) && isMapping(targetDefaults)) return json;
  throw new VerigraphError('This must be an object, with a list as "plugins" and an object as "targetDefaults".', {
    file: NX_JSON,
  });
}
