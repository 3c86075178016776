// Joins the declarations that tsc wrote into one file, with only what the API exposes. The loose files import the types
// of bundled libraries, which users do not have.
import { rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';

const dist = resolve(import.meta.dirname, '../../dist');
const loose = join(dist, 'types');

const bundle = await rollup({
  input: join(loose, 'apps/api/index.d.ts'),
  plugins: [dts()],
  treeshake: { moduleSideEffects: false },
  onwarn: () => undefined,
});
const { output } = await bundle.write({ file: join(dist, 'index.d.ts') });
rmSync(loose, { recursive: true });

const libraries = output[0].imports.filter((name) => !name.startsWith('node:'));
if (libraries.length > 0) throw new Error(`The API exposes types of ${libraries.join(', ')}. Declare our own there.`);
