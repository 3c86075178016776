import * as z from 'zod';
import { VerigraphError, messageOf } from '../../core/error.ts';
import { frontMatterOf } from '../../markdown/front-matter.ts';
import { lineAt } from '../../workspace/read.ts';
import { validate } from '../../workspace/validate.ts';
import { needsSchema, type DeclaredNeeds } from '../settings.ts';

const DOCEX_KEY = /^(?:\{[ \t]*)?["']?docex["']?[ \t]*:/im;
const MOST_CHARACTERS = 100_000;
const frontMatterSchema = z.strictObject({ docex: needsSchema.nullish() });

/** The `docex` key of a document's front matter. The other keys belong to the site, even when they are broken. */
export async function declaredNeeds(text: string, file: string): Promise<DeclaredNeeds> {
  const source = frontMatterOf(text)?.source;
  if (source === undefined || !DOCEX_KEY.test(source)) return {};
  if (source.length > MOST_CHARACTERS) {
    throw new VerigraphError(`The front matter is over the limit of ${MOST_CHARACTERS} characters.`, { file, line: 1 });
  }
  const { isNode, parseDocument } = await import('yaml');
  const document = parseDocument(source, { prettyErrors: false, logLevel: 'silent' });
  const lineOfOffset = (offset = 0): number => lineAt(source, offset) + 1;
  let entries: [string, unknown][];
  try {
    if (document.errors[0]) throw document.errors[0];
    entries = Object.entries(document.toJS() as object);
  } catch (error) {
    const line = lineOfOffset(document.errors[0]?.pos[0]);
    throw new VerigraphError(`The front matter is not valid YAML: ${messageOf(error)}`, { file, line });
  }
  const lineOf = (path: readonly PropertyKey[]): number => {
    const node = document.getIn(path, true);
    return lineOfOffset(isNode(node) ? node.range?.[0] : 0);
  };
  const ours = Object.fromEntries(entries.filter(([key]) => key.toLowerCase() === 'docex'));
  return validate(frontMatterSchema, ours, { file, lineOf }).docex ?? {};
}
