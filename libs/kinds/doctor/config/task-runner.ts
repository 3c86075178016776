export interface Recipes {
  /** Each target with the names that it depends on. */
  targets: Map<string, string[]>;
  /** Recipe lines, and variables rewritten as shell assignments. */
  scripts: { source: string; line: number; task?: string }[];
}

// In a Makefile, a target may stand before a variable that holds for it alone.
const VARIABLE = /^(?:[\w.%-]+: +)?(?:export |override )?([\w.-]+)[ \t]*(?:::?|[?+!])?=(.*)/;

export function isRecipeFile(path: string): boolean {
  return /(?:make|just)file(?:\.common)?$|\.(?:mk|just)$/i.test(path);
}

/** Reads a Makefile or a justfile as far as both agree: a name and a colon, then indented commands. */
export function readRecipes(text: string, path: string): Recipes {
  const isJust = /just(?:file)?$/i.test(path);
  const recipes: Recipes = { targets: new Map(), scripts: [] };
  let task: string | undefined;
  let line = 1;
  for (const joined of text.split(/(?<!\\)\n/)) {
    const content = joined.replaceAll('\\\n', ' ');
    const alias = /^alias ([\w-]+)/.exec(content)?.[1];
    const variable = VARIABLE.exec(content);
    if (/^[ \t]/.test(content))
      recipes.scripts.push({ source: content.trimStart().replace(/^[@+-]+/, ''), line, task });
    else if (alias) recipes.targets.set(alias, []);
    else if (variable) recipes.scripts.push({ source: `${variable[1]}=${variable[2]?.trim()}`, line });
    else if (/^[@\w]/.test(content) && content.includes(':')) {
      const [head = '', tail = ''] = content.replace(/^@/, '').split(/:+/, 2);
      const [needs = '', inline] = (tail.split('#', 1)[0] ?? '').split(';');
      // In a justfile, parameters follow the name; in a Makefile, more names do.
      const names = head.trim().split(/\s+/, isJust ? 1 : undefined);
      [task] = names;
      for (const name of names) recipes.targets.set(name, needs.trim().split(/\s+/));
      if (inline) recipes.scripts.push({ source: inline, line, task });
    }
    line += joined.split('\n').length;
  }
  return recipes;
}
