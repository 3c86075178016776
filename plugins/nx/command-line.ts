// Nx does not tell a hook what the user asked for, so these functions read its command line.

/** Whether the command line names this target. */
export function isAskedFor(target: string, argv: readonly string[]): boolean {
  const words = argv.slice(2).flatMap((argument) => argument.split(/[\s,:=]/));
  return target.split(':').every((part) => words.includes(part));
}

export function isAffectedRun(argv: readonly string[]): boolean {
  return argv[2] === 'affected';
}

/** With `--nx-bail`, a failure keeps Nx from starting tasks that do not depend on the failed one. */
export function stopsAtFirstFailure(argv: readonly string[], env: NodeJS.ProcessEnv): boolean {
  return env.NX_BAIL === 'true' || argv.some((word) => /^--(?:nx-bail|nxBail)(?!=false)/.test(word));
}

/** The project patterns given to `--exclude`. */
export function excludedProjects(argv: readonly string[]): string[] {
  const values = argv.flatMap((word, index) => {
    if (word.startsWith('--exclude=')) return word.slice('--exclude='.length);
    if (word !== '--exclude') return [];
    const end = argv.findIndex((next, at) => at > index && next.startsWith('-'));
    return argv.slice(index + 1, end === -1 ? undefined : end);
  });
  return values.flatMap((value) => value.split(','));
}
