const UNITS = ['', 'k', 'm', 'g', 't'];

/** Reads `4096`, `500MB` or `1.5 GiB`. Units are powers of 1024. Nothing for other text, or for less than a byte. */
export function parseByteSize(text: string): number | undefined {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) ?(?:([kmgt])(?:i?b)?|b)?$/.exec(text.trim().toLowerCase()) ?? [];
  const bytes = Math.floor(Number(amount) * 1024 ** UNITS.indexOf(unit));
  return Number.isSafeInteger(bytes) && bytes > 0 ? bytes : undefined;
}
