import type { Workspace } from '../../../core/workspace.ts';
import { declarationsInProgram } from '../../../repo/code/javascript-declarations.ts';
import { parseScript } from '../../../repo/code/javascript.ts';
import { languageOf } from '../../../repo/code/languages.ts';
import { readCode } from '../../../repo/code/read-code.ts';
import { declarationsInTree } from '../../../repo/code/tree-declarations.ts';
import { parseTree } from '../../../repo/code/tree-sitter.ts';
import { partsOf } from './javascript.ts';

/** Every name that a finding in the file could have as its declaration. */
export function declarationsIn(workspace: Workspace, path: string): Set<string> {
  const language = languageOf(path);
  if (!language) return new Set();
  const text = readCode(workspace, path);
  if (language !== 'javascript') return new Set(declarationsInTree(parseTree(text, path, language), language));
  const programs = partsOf(text, path).scripts.map((part) => parseScript(part.text, path, part.dialect).program);
  return new Set(programs.flatMap(declarationsInProgram));
}
