import * as z from 'zod';
import { frontMatterOf } from '../../../repo/markdown/front-matter.ts';
import { validate } from '../../../repo/settings/validate.ts';
import { needsSchema, type DeclaredNeeds } from '../settings.ts';

const DOCEX_KEY = /^(?:\{[ \t]*)?["']?docex["']?[ \t]*:/im;
const frontMatterSchema = z.strictObject({ docex: needsSchema.nullish() });

/** The `docex` key of a document's front matter. Front matter without one belongs to the site, even when broken. */
export async function declaredNeeds(text: string, file: string): Promise<DeclaredNeeds> {
  const source = frontMatterOf(text)?.source;
  if (source === undefined || !DOCEX_KEY.test(source)) return {};
  const { parseYaml } = await import('../../../repo/settings/yaml.ts');
  const parsed = parseYaml(source, file, 2);
  const ours = Object.entries(Object(parsed.value) as object).filter(([key]) => key.toLowerCase() === 'docex');
  return validate(frontMatterSchema, Object.fromEntries(ours), parsed).docex ?? {};
}
