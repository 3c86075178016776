import { join, posix } from 'node:path';
import * as z from 'zod';
import { lineOfJsonPath, parseJsonc } from '../../repo/settings/jsonc.ts';
import { MEGABYTE, readText } from '../../repo/files/read.ts';
import { validate } from '../../repo/settings/validate.ts';

export const MANIFEST = 'package.json';

const texts = z
  .record(z.string(), z.unknown())
  .transform(
    (entries) =>
      new Map(
        Object.entries(entries).flatMap(([key, value]) => (typeof value === 'string' ? [[key, value] as const] : [])),
      ),
  );

const schema = z.looseObject({
  name: z.string('A package needs a name.').regex(/\S/, 'A package needs a name.'),
  version: z.string().default('1.0.0'),
  // npm ignores these when they have another shape.
  main: z.string().catch(''),
  bin: z.union([z.string().transform((path) => new Map([['', path]])), texts]).catch(new Map()),
  scripts: texts.catch(new Map()),
});

export interface Manifest {
  name: string;
  version: string;
  /** Paths from the package's folder. */
  main: string;
  bins: Set<string>;
  scripts: Map<string, string>;
  lineOfScript(name: string): number;
}

export function readManifest(folder: string): Manifest {
  const file = join(folder, MANIFEST);
  const text = readText(file, { maxBytes: 2 * MEGABYTE });
  const lineOf = lineOfJsonPath.bind(undefined, text);
  const { name, version, main, bin, scripts } = validate(schema, parseJsonc(text, file), { file, lineOf });
  const bins = new Set([...bin.values()].map((path) => posix.normalize(path)));
  return {
    name,
    version,
    main: posix.normalize(main),
    bins,
    scripts,
    lineOfScript: (script) => lineOf(['scripts', script]),
  };
}
