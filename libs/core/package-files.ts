import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

let packageRoot: string | undefined;

/** A file shipped in this package, found alike from the source and from the bundle. */
export function packageFile(...segments: string[]): string {
  packageRoot ??= nearestPackage(import.meta.dirname);
  return join(packageRoot, ...segments);
}

export function packageVersion(): string {
  return (JSON.parse(readFileSync(packageFile('package.json'), 'utf8')) as { version: string }).version;
}

function nearestPackage(folder: string): string {
  const parent = dirname(folder);
  return parent === folder || existsSync(join(folder, 'package.json')) ? folder : nearestPackage(parent);
}
