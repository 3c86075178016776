const FENCE = '```';

/** A document with one shell example and the output that it claims. `needs` becomes its front matter. */
export function example(command, output, needs = undefined) {
  const frontMatter = needs ? `---\ndocex: ${JSON.stringify(needs)}\n---\n` : '';
  return `${frontMatter}${FENCE}bash runnable\n${command}\n${FENCE}\n\n${FENCE}text output\n${output}\n${FENCE}\n`;
}

export const RIGHT = example('echo right', 'right');
export const WRONG = example('echo wrong', 'right');

/** A document with one unlabelled fence for each text. */
export function unlabelled(...texts) {
  return texts.map((text) => `${FENCE}sh\n${text}\n${FENCE}\n`).join('\n');
}
