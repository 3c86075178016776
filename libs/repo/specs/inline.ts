const BARE = /^[A-Za-z0-9.-]*$/;
const LINK = /\[([^[\]]*)\]\([^()]*\)/g;
const TAG = /<\/?(?:a|b|br|code|em|i|kbd|span|strong|sub|sup|u)\b[^<>]*>/gi;

/** Text in which IDs can be found: nothing struck out, no emphasis, code marks, links or escapes, and ASCII for wide forms. */
export function plain(markdown: string): string {
  if (BARE.test(markdown)) return markdown;
  return markdown
    .normalize('NFKC')
    .replace(/~~[^~]+~~/g, '')
    .replace(LINK, '$1')
    .replace(TAG, ' ')
    .replace(/&nbsp;/g, ' ')
    .replace(/-\\?\*(?!\*)/g, '-?')
    .replace(/[*`\\\u200B\uFEFF]/g, '')
    .replace(/(?<!\w)_+/g, '')
    .replace(/[\u2010\u2011\u2212]/g, '-')
    .replace(/\s+/g, ' ')
    .trim();
}
