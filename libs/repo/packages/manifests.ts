import { posix } from 'node:path';

export interface Ecosystem {
  name: string;
  /** The files in which people declare dependencies. A `*` stands for any part of a name. */
  manifests: string[];
  /** The files in which a package manager records the versions that it chose. */
  lockfiles: string[];
}

const ecosystem = (name: string, manifests: string, lockfiles: string): Ecosystem => ({
  name,
  manifests: manifests.split(' '),
  lockfiles: lockfiles.split(' '),
});

export const JAVASCRIPT = ecosystem(
  'javascript',
  'package.json deno.json deno.jsonc',
  'pnpm-lock.yaml yarn.lock bun.lock bun.lockb npm-shrinkwrap.json package-lock.json deno.lock',
);

const ECOSYSTEMS = [
  JAVASCRIPT,
  ecosystem(
    'python',
    'pyproject.toml setup.py setup.cfg Pipfile requirements*.txt requirements*.in',
    'uv.lock poetry.lock pdm.lock Pipfile.lock pylock.toml pixi.lock conda-lock.yml',
  ),
  ecosystem('go', 'go.mod', 'go.sum go.work.sum'),
  ecosystem('rust', 'Cargo.toml', 'Cargo.lock'),
  ecosystem('ruby', 'Gemfile *.gemspec', 'Gemfile.lock'),
  ecosystem('php', 'composer.json', 'composer.lock'),
  ecosystem('jvm', 'pom.xml build.gradle build.gradle.kts libs.versions.toml build.sbt', 'gradle.lockfile'),
  ecosystem('dotnet', '*.csproj *.fsproj Directory.Packages.props', 'packages.lock.json paket.lock'),
  ecosystem('elixir', 'mix.exs', 'mix.lock'),
  ecosystem('dart', 'pubspec.yaml', 'pubspec.lock'),
  ecosystem('swift', 'Package.swift Podfile', 'Package.resolved Podfile.lock'),
  ecosystem('nix', 'flake.nix', 'flake.lock'),
];

/** The name of every lockfile. */
const LOCKFILES = ECOSYSTEMS.flatMap(({ lockfiles }) => lockfiles);

/** The names of the files that fix which versions get installed. pip has no lockfile, so its list counts as one. */
export const VERSION_FILES = [...LOCKFILES, 'requirements.txt'];

export function isLockfile(path: string): boolean {
  return LOCKFILES.includes(posix.basename(path));
}

/** The ecosystem of a manifest, or nothing for any other file. */
export function ecosystemOfManifest(path: string): Ecosystem | undefined {
  const name = posix.basename(path);
  const matches = ([start = '', end]: string[]): boolean =>
    end === undefined ? name === start : name.startsWith(start) && name.endsWith(end);
  return ECOSYSTEMS.find(({ manifests }) => manifests.some((pattern) => matches(pattern.split('*'))));
}
