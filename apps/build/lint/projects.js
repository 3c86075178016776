import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const projects = new Map();

/** The nearest project.json at or above a folder, with that folder and the value of its `layer:` tag. */
export function projectAt(folder) {
  if (!projects.has(folder)) projects.set(folder, readProject(folder));
  return projects.get(folder);
}

function readProject(folder) {
  const file = join(folder, 'project.json');
  if (!existsSync(file)) return folder === dirname(folder) ? undefined : projectAt(dirname(folder));
  const { name, tags = [] } = JSON.parse(readFileSync(file, 'utf8'));
  return { name, folder, layer: tags.find((tag) => tag.startsWith('layer:'))?.slice('layer:'.length) };
}
