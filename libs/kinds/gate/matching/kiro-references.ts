const NUMBER = String.raw`\d{1,4}(?:[._]\d{1,3}(?!\d)){1,2}`;
const RANGE = String.raw` ?(?:[-–—~〜]|\.{2,3}|to|through) ?`;
const NEXT = String.raw`(?: ?\([^()\n]{0,80}\))?[ _]?(?:[,，、/&+;・]|and|, and)[ _]?`;
const REQUIREMENT = String.raw`req(?:uirement|uisito|uerimiento)?s?|acs?|criteri(?:on|a)|validates|exigences?|anforderung(?:en)?|требовани[еяй]|要件|需求|要求|요구사항`;
const REFERENCE = new RegExp(
  String.raw`(?:(?<![a-z])|(?<=test))(?:${REQUIREMENT})[ \t:：._#*-]{0,6}(${NUMBER}(?:(?:${RANGE}|${NEXT})${NUMBER})*)`,
  'gi',
);
const ITEM = new RegExp(`(${NUMBER})(?:${RANGE}(${NUMBER}))?`, 'g');
const PROPERTY =
  /(?:(?<![a-z])|(?<=test))(?:property|プロパティ|属性|屬性|性质|속성|propriedade|propiedad)[ _#-]?0*(\d{1,4})(?!\d|\.\d)/gi;
const LONGEST_RANGE = 100;

/** The criteria and properties that a text names, as in `Property 3` and `Validates: Requirements 1.2, 2.1-2.3`. */
export function kiroReferences(text: string): string[] {
  const lists = [...text.matchAll(REFERENCE)].map(([, list = '']) => list.replace(/\([^()]*\)/g, ''));
  const criteria = lists.flatMap((list) =>
    [...list.matchAll(ITEM)].flatMap(([, first = '', last = first]) => range(dotted(first), dotted(last))),
  );
  return [...criteria, ...[...text.matchAll(PROPERTY)].map(([, number]) => `Property ${number}`)];
}

/** A function's name writes 1.2 as `1_2`. */
function dotted(number: string): string {
  return number.replaceAll('_', '.');
}

function range(first: string, last: string): string[] {
  const stem = first.replace(/\d+$/, '');
  const from = Number(first.slice(stem.length));
  const length = last.startsWith(stem) ? Number(last.slice(stem.length)) - from + 1 : 0;
  if (!(length >= 1 && length <= LONGEST_RANGE)) return [first, last];
  return Array.from({ length }, (_, step) => `${stem}${from + step}`);
}
