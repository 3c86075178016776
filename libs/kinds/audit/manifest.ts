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

const packageNames = z.record(z.string(), z.unknown()).transform(Object.keys).catch([]);
/** True stands for all the dependencies. */
const bundledNames = z.union([z.literal(true), z.array(z.string()), packageNames]).catch([]);

const schema = z.looseObject({
  name: z.string('A package needs a name.').regex(/\S/, 'A package needs a name.'),
  version: z.string().default('1.0.0'),
  // npm ignores these when they have another shape.
  main: z.string().catch(''),
  bin: z.union([z.string().transform((path) => new Map([['', path]])), texts]).catch(new Map()),
  scripts: texts.catch(new Map()),
  dependencies: packageNames,
  optionalDependencies: packageNames,
  peerDependencies: packageNames,
  devDependencies: packageNames,
  bundleDependencies: bundledNames,
  bundledDependencies: bundledNames,
});

export interface Manifest {
  name: string;
  version: string;
  /** Paths from the package's folder. */
  main: string;
  bins: Set<string>;
  scripts: Map<string, string>;
  /** The packages that it needs when it runs, optional and peer ones included. */
  dependencies: string[];
  devDependencies: string[];
  /** The dependencies that ship inside it. */
  bundled: string[];
  lineOfScript(name: string): number;
}

export function readManifest(folder: string): Manifest {
  const file = join(folder, MANIFEST);
  const text = readText(file, { maxBytes: 2 * MEGABYTE });
  const lineOf = lineOfJsonPath.bind(undefined, text);
  const fields = validate(schema, parseJsonc(text, file), { file, lineOf });
  const { name, version, main, bin, scripts, devDependencies } = fields;
  const own = [...fields.dependencies, ...fields.optionalDependencies];
  const bins = new Set([...bin.values()].map((path) => posix.normalize(path)));
  return {
    name,
    version,
    main: posix.normalize(main),
    bins,
    scripts,
    dependencies: [...own, ...fields.peerDependencies],
    devDependencies,
    bundled: [fields.bundleDependencies, fields.bundledDependencies].flatMap((names) => (names === true ? own : names)),
    lineOfScript: (script) => lineOf(['scripts', script]),
  };
}
