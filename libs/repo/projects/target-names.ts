import { matcher } from '../files/matcher.ts';

/** Every way to read `project:target`, since both names may hold colons. */
export function targetReadings(name: string): { project: string; target: string }[] {
  return [...name.matchAll(/:/g)].map(({ index }) => ({
    project: name.slice(0, index),
    target: name.slice(index + 1),
  }));
}

/** The two parts of a name that stands for many targets: `*:test`, `shop-*:test` or `tag:unit:test`. */
export function targetPattern(name: string): { project: string; target: string } | undefined {
  // A tag may hold colons, as `tag:scope:shop` does, so the target's name is what follows the last one.
  if (name.startsWith('tag:')) return targetReadings(name).slice(1).at(-1);
  return targetReadings(name).find(({ project }) => project.includes('*'));
}

/** The names of this project's targets that `name` may stand for. The caller sees whether the project has them. */
export function targetsNamedIn(project: { name: string; tags?: readonly string[] }, name: string): string[] {
  const pattern = targetPattern(name);
  if (!pattern) return targetReadings(name).flatMap((it) => (it.project === project.name ? it.target : []));
  const subjects = pattern.project.startsWith('tag:')
    ? (project.tags ?? []).map((tag) => `tag:${tag}`)
    : [project.name];
  return pattern.project === '*' || subjects.some(matcher([pattern.project])) ? [pattern.target] : [];
}
