import { VerigraphError } from '../../core/error.ts';
import type { Place } from './model.ts';

const HYPHENATED = String.raw`-[A-Za-z0-9]+(?:-[A-Za-z0-9]+(?:\.[A-Za-z0-9]+){0,4}){0,12}`;
const UNDERSCORED = String.raw`(?:_[A-Za-z0-9]+){1,12}`;
const DEFAULT_ID = `(?:UT|ST|ut|st)(?:${HYPHENATED}|${UNDERSCORED})`;
const ONE_ID = new RegExp(`^${DEFAULT_ID}$`);

// These run on plain text, in which spaces come one at a time.
const RANGE_TO_ID = /(?: ?(?:[~〜–—至到]|\.{2,3}) ?| (?:-|to|through) )/y;
const RANGE_TO_NUMBER = /(?: ?(?:[~〜至到]|\.{2,3}) ?|[–—])(\d{1,9})(?![A-Za-z0-9])/y;
const ANOTHER_NUMBER = /\/(\d{1,9})(?![A-Za-z0-9])/y;
const BARE_NUMBER = /(?: ?[,、] ?| ([-–—]) )(\d{1,9})(?= ?(?:[,、;|)]|$))/y;
const BETWEEN_IDS = /_{0,2} ?[,/、;&+] ?/y;
const WILDCARD = /-[?{<]/y;
const LONGEST_RANGE = 1000;

/** One or more IDs, with the offset where their text ends. */
export interface Reading {
  ids: string[];
  end: number;
}

/** Finds test case IDs in plain text, by the project's own pattern or by the UT- and ST- form. */
export class CaseIds {
  readonly isCustom: boolean;
  readonly #here: RegExp;
  readonly #anywhere: RegExp;

  constructor(pattern?: string) {
    this.isCustom = pattern !== undefined;
    const source = pattern === undefined ? DEFAULT_ID : `(?:${pattern})(?![A-Za-z0-9])`;
    this.#here = new RegExp(source, 'y');
    this.#anywhere = new RegExp(`(?<![A-Za-z0-9]|[A-Za-z0-9]-)${source}`, 'g');
  }

  /** `UT_S01_02` is another way to write `UT-S01-02`. */
  normalise(id: string): string {
    return !this.isCustom && id[2] === '_' ? id.replaceAll('_', '-') : id;
  }

  /** The ID, when the text is one UT- or ST- ID and nothing else, as most first cells are. */
  exactly(text: string): string | undefined {
    return !this.isCustom && ONE_ID.test(text) ? this.normalise(text) : undefined;
  }

  /** The IDs that open the text: one, a range, or several in a row. With a place, a range over the limit is refused. */
  leading(text: string, place?: Place): Reading | undefined {
    const first = this.#group(text, 0, place);
    if (!first || matchAt(WILDCARD, text, first.end)) return undefined;
    for (let gap; (gap = matchAt(BETWEEN_IDS, text, first.end));) {
      const next = this.#group(text, first.end + gap[0].length, place);
      if (!next) break;
      first.ids.push(...next.ids);
      first.end = next.end;
    }
    return first;
  }

  /** Every ID in the text, with ranges expanded. A range that makes no sense stays as written, and so matches no case. */
  all(text: string): string[] {
    const ids: string[] = [];
    this.#anywhere.lastIndex = 0;
    for (let match; (match = this.#anywhere.exec(text));) {
      const reading = this.#group(text, match.index);
      if (reading) addBareNumbers(reading, text);
      this.#anywhere.lastIndex = reading?.end ?? match.index + 1;
      for (const id of reading?.ids ?? []) if (this.isCustom || /^[US]|\d/.test(id)) ids.push(id);
    }
    return ids;
  }

  /** The IDs in running text, as written. */
  mentioned(text: string): string[] {
    if (!this.isCustom && !text.includes('T-')) return [];
    return [...text.matchAll(this.#anywhere)]
      .filter(({ 0: id, index }) => this.isUnmistakable(id) && !/^-\W/.test(text.substr(index + id.length, 2)))
      .map(([id]) => this.normalise(id));
  }

  /** Unlike words such as "st-louis" and "UT-based", which have the form of an ID too. */
  isUnmistakable(id: string): boolean {
    return this.isCustom ? id !== '' : /^[US]T.[^-_]+[-_]/.test(id) && /\d/.test(id);
  }

  #group(text: string, start: number, place?: Place): Reading | undefined {
    const written = matchAt(this.#here, text, start)?.[0];
    if (!written) return undefined;
    const id = this.normalise(written);
    let end = start + written.length;
    if (end === text.length) return { ids: [id], end };

    const toNumber = matchAt(RANGE_TO_NUMBER, text, end);
    const toId = matchAt(RANGE_TO_ID, text, end)?.[0];
    const last = toId && matchAt(this.#here, text, end + toId.length)?.[0];
    const [stem, digits] = splitNumber(id);
    if (last || toNumber) {
      end += last ? toId.length + last.length : (toNumber?.[0].length ?? 0);
      const final = last ? this.normalise(last) : stem + (toNumber?.[1] ?? '');
      if (place && rangeLength(id, final) > LONGEST_RANGE) {
        const message = `The range ${text.slice(start, end)} is over the limit of 1,000 IDs.`;
        throw new VerigraphError(message, { ...place, advice: 'Split it into several ranges.' });
      }
      return { ids: expand(id, final) ?? [text.slice(start, end)], end };
    }
    const ids = [id];
    for (let more; (more = matchAt(ANOTHER_NUMBER, text, end)) && more[1]?.length === digits.length;) {
      ids.push(stem + more[1]);
      end += more[0].length;
    }
    return { ids, end };
  }
}

/** `UT-S01-01, 02` and `UT-S01-01 - 03` among links. After a definition, such a number opens its description. */
function addBareNumbers(reading: Reading, text: string): void {
  for (let more; (more = matchAt(BARE_NUMBER, text, reading.end)); reading.end += more[0].length) {
    const [, dash, number = ''] = more;
    const last = reading.ids.at(-1) ?? '';
    const [stem, digits] = splitNumber(last);
    if (number.length !== digits.length) return;
    reading.ids.push(...((dash ? expand(last, stem + number)?.slice(1) : undefined) ?? [stem + number]));
  }
}

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

function splitNumber(id: string): [stem: string, digits: string] {
  const digits = /\d{1,9}$/.exec(id)?.[0] ?? '';
  return [id.slice(0, id.length - digits.length), digits];
}

function rangeLength(first: string, last: string): number {
  const [[stem, from], [lastStem, to]] = [splitNumber(first), splitNumber(last)];
  return stem === lastStem && from && to ? Number(to) - Number(from) + 1 : 0;
}

function expand(first: string, last: string): string[] | undefined {
  const [stem, from] = splitNumber(first);
  const length = rangeLength(first, last);
  if (length < 1 || length > LONGEST_RANGE) return undefined;
  return Array.from({ length }, (_, step) => stem + String(Number(from) + step).padStart(from.length, '0'));
}
