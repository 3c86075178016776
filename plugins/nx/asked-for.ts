/** Whether Nx's command line names this target. Hooks are not told which targets were asked for. */
export function isAskedFor(target: string, argv: readonly string[]): boolean {
  const words = argv.slice(2).flatMap((argument) => argument.split(/[\s,:=]/));
  return target.split(':').every((part) => words.includes(part));
}
