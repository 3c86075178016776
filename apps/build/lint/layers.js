import { dirname, join } from 'node:path';
import { onImports } from './imports.js';
import { projectAt } from './projects.js';

/** The layers that each layer may import, by the `layer:` tag in its project.json. */
const MAY_IMPORT = {
  core: [],
  repo: ['core'],
  runtime: ['core', 'repo'],
  service: ['core', 'repo', 'runtime', 'service'],
  kind: ['core', 'repo', 'runtime'],
  engine: ['core', 'repo', 'runtime', 'service', 'kind'],
  app: ['core', 'repo', 'runtime', 'service', 'kind', 'engine', 'app'],
  plugin: ['core', 'repo', 'runtime', 'service', 'kind', 'engine', 'app'],
};
/** The gate writes its acceptance report with the same escaping as every other Markdown report. */
const OPEN_TO_KINDS = /libs[\\/]report[\\/]markdown-text\.ts$/;

export const layers = {
  meta: { type: 'problem', docs: { description: 'Imports point down the layers, and enter a kind by its index.' } },
  create(context) {
    const from = projectAt(dirname(context.filename));
    return onImports(context, (node, name, path) => {
      const message = path ? problemWith(from, path) : problemWithPackage(from, name);
      if (message) context.report({ node, message });
    });
  },
};

function problemWith(from, path) {
  const to = projectAt(dirname(path));
  if (!MAY_IMPORT[from?.layer]) return 'This file needs a project.json with a known `layer:` tag.';
  if (!to || to.folder === from.folder || (from.layer === 'kind' && OPEN_TO_KINDS.test(path))) return undefined;
  if (!MAY_IMPORT[from.layer].includes(to.layer))
    return `${from.name} is in the layer "${from.layer}", which may not import ${to.name} in "${to.layer}".`;
  if (to.layer === 'kind' && path !== join(to.folder, 'index.ts')) return `Import ${to.name} through its index.ts.`;
  return undefined;
}

function problemWithPackage(from, name) {
  return /^(nx|@nx\/[^/]+)(\/|$)/.test(name) && from?.layer !== 'plugin' ? 'Only plugins/ imports Nx.' : undefined;
}
