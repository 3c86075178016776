import { VerigraphError } from '../../../core/error.ts';
import { readShell } from '../../../repo/shell/read-shell.ts';
import { readDocument, type Document, type Example } from '../document/read-document.ts';
import { isCompiled } from '../languages.ts';
import type { DocumentSettings, Needs } from '../settings.ts';
import { importsIn } from './imports.ts';

/** What a document's code names. It follows from the text and the settings alone, so it can be remembered. */
export interface ExampleUsage {
  runsExamples: boolean;
  isTypeScript: boolean;
  needs: Needs;
  imports: string[];
  /** The programs that run the examples. */
  interpreters: string[];
  /** The programs that the examples start. */
  programs: string[];
}

const SHELL_BUILTINS = new Set(
  `. : [ alias break cd command continue declare echo eval exec exit export false getopts kill local printf pwd read
  readonly return set shift source test trap true type ulimit umask unset wait`.split(/\s+/),
);
/** A call such as `execSync('git status')` or `subprocess.run(["git", …])`, with its first word. */
const STARTED_PROGRAM =
  /(?:\b(?:exec|spawn|execFile|execa)(?:Sync)?|\bsubprocess\.\w+|\bos\.(?:system|popen)|\bPopen|\$)(?:\(\s*\[?\s*["'`]|`)([\w.+-]+)/g;

/** Nothing when the document runs no code, or when it cannot be read. */
export async function usageOf(text: string, settings: DocumentSettings): Promise<ExampleUsage | undefined> {
  const document = await readDocument(text, settings).catch((error: unknown) => {
    // A mistake in one document must fail that document alone, which its run sees to.
    if (!(error instanceof VerigraphError)) throw error;
  });
  const isTypeChecked = document?.staticChecks.some(({ label }) => label === 'typechecks') ?? false;
  if (!document || (document.examples.length === 0 && !isTypeChecked)) return undefined;
  const { examples, needs } = document;
  return {
    runsExamples: examples.length > 0,
    isTypeScript: isTypeChecked || examples.some(({ language }) => isCompiled(language)),
    needs,
    imports: importsOf(document),
    interpreters: [...new Set(examples.flatMap(({ language }) => language.command[0] ?? []))],
    programs: [...new Set(examples.flatMap(programsOf))],
  };
}

/** A fence sees the imports of earlier fences, even of those that do not run, so theirs count too. */
function importsOf({ examples, fences, files, staticChecks }: Document): string[] {
  const usesNode = staticChecks.length > 0 || examples.some(({ language }) => language.family === 'node');
  const used = [...examples, ...files, ...staticChecks];
  const lastLine = Math.max(...used.map(({ fence }) => fence.line));
  const earlier = usesNode ? fences.filter(({ fence }) => fence.line < lastLine) : [];
  return [...new Set([...used, ...earlier].flatMap(({ fence }) => importsIn(fence.code)))];
}

/** The programs that an example starts by name. */
function programsOf({ language, fence, transcript }: Example): string[] {
  if (language.family !== 'shell') return [...fence.code.matchAll(STARTED_PROGRAM)].flatMap(([, name]) => name ?? []);
  const { commands, functions } = readShell(transcript?.map(({ command }) => command).join('\n') ?? fence.code);
  return commands
    .flatMap(({ typed, words, wrappers }) => [typed[0], ...wrappers.map((wrapper) => wrapper.split(' ')[0]), words[0]])
    .filter((name) => name !== undefined)
    .filter((name) => !SHELL_BUILTINS.has(name) && !functions.includes(name));
}
