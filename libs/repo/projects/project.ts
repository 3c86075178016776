import { posix } from 'node:path';

/** A unit of a monorepo: an Nx project, a workspace package, a Go module or a Rust crate. */
export interface Project {
  /** The name that Nx gives it. */
  name: string;
  /** From the repository's root, which is itself `.`. */
  folder: string;
  ecosystem: 'javascript' | 'go' | 'rust';
  /** The name by which code imports it. */
  packageName?: string;
  /** The commands that it installs, each with its file from the repository's root. */
  commands: Record<string, string>;
  /** The names of the projects that it needs in order to run. */
  dependencies: string[];
  /** The names of the projects that it needs only for development. */
  devDependencies: string[];
  /** The Nx target or package script that builds it. Targets that an Nx plugin infers are not seen. */
  buildTarget?: string;
}

/** The folders that hold a file of this name. */
export function foldersWith(files: readonly string[], name: string): string[] {
  const ending = `/${name}`;
  return files.filter((file) => file === name || file.endsWith(ending)).map((file) => posix.dirname(file));
}
