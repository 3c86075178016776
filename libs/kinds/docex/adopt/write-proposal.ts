import { applyEdits, modify } from 'jsonc-parser';
import { groupBy } from '../../../core/collections.ts';
import { VerigraphError } from '../../../core/error.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { CONFIG_FILE } from '../../../repo/files/paths.ts';
import { encode, normaliseLineEnds, readDecoded } from '../../../repo/files/read.ts';
import { writeAtomic } from '../../../repo/files/write.ts';
import { readFences } from '../../../repo/markdown/fences.ts';
import type { Candidate } from './candidates.ts';
import type { Proposal } from './propose.ts';

/** Adds the rules to `verigraph.json` and the labels to their fences. Gives the files that it changed. */
export function writeProposal(workspace: Workspace, { rules, labels }: Proposal): string[] {
  const changes = [...groupBy(labels, ({ file }) => file)].map(([file, fences]) =>
    changed(workspace, file, (text) => withLabels(workspace, text, file, fences)),
  );
  if (rules.length > 0) changes.push(changed(workspace, CONFIG_FILE, (text) => withRules(text, rules)));
  for (const { file, bytes } of changes) writeAtomic(workspace.absolute(file), bytes);
  return changes.map(({ file }) => file);
}

function changed(
  workspace: Workspace,
  file: string,
  change: (text: string) => string,
): { file: string; bytes: Buffer } {
  const { text, encoding } = workspace.has(file)
    ? readDecoded(workspace.absolute(file), { name: file })
    : ({ text: '{}\n', encoding: 'utf-8' } as const);
  return { file, bytes: encode({ text: change(text), encoding }) };
}

/** The new rules go first, so that those which a person wrote still win. */
function withRules(text: string, rules: Proposal['rules']): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.startsWith('\t'), tabSize: indent.length };
  return rules.reduce(
    (config, rule, index) =>
      applyEdits(
        config,
        modify(config, ['docex', 'labels', index], rule, { isArrayInsertion: true, formattingOptions }),
      ),
    text,
  );
}

function withLabels(workspace: Workspace, text: string, file: string, candidates: readonly Candidate[]): string {
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  const { fences } = readFences(normaliseLineEnds(text), file);
  const isMkDocs = ['mkdocs.yml', 'mkdocs.yaml'].some((name) => workspace.isFile(name));
  for (const { line, endLine, label } of candidates) {
    const fence = fences.find((each) => each.line === line && each.endLine === endLine);
    if (!fence)
      throw new VerigraphError('The document changed while its fences were tried, so nothing was written.', { file });
    const [, opening = '', lineEnd = ''] = /^(.*?)[ \t]*(\r?\n|\r)?$/.exec(lines[line - 1] ?? '') ?? [];
    const margin = opening.slice(0, opening.indexOf(fence.marker));
    // A word after the language upsets MkDocs and directives. A comment has no place above a list's bullet.
    const takesWord = (/^\w/.test(fence.info) && !isMkDocs) || /[^\s>]/.test(margin);
    const comment = commentIn(file, `docex: ${label}`);
    lines[line - 1] = takesWord ? `${opening} ${label}${lineEnd}` : `${margin}${comment}${lineEnd}${lines[line - 1]}`;
  }
  return lines.join('');
}

function commentIn(file: string, text: string): string {
  if (/\.rst$/i.test(file)) return `.. ${text}`;
  return /\.mdx$/i.test(file) ? `{/* ${text} */}` : `<!-- ${text} -->`;
}
