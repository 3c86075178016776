import { blocksOf, type Block } from './blocks.ts';
import {
  dropFlags,
  joinAsides,
  joinLightVerbs,
  nameTestsOfFile,
  resolveDoubleNegatives,
  untagLocalVenues,
  untagTestNames,
} from './rewrites.ts';
import { isPlanLabel, muteUnasserted } from './scope.ts';
import { isUnassertedUnder } from './titles.ts';
import { is, tokenise, type Token, type Vocabulary } from './tokens.ts';

export interface Sentence {
  tokens: Token[];
  /** The line that holds it, as it was written. */
  source: string;
  /** The sentence before it on its line, or the line that introduces its list. */
  before: readonly Token[];
  /** What its list is titled. */
  title: readonly Token[];
}

/** A line that introduces a list. */
interface LeadIn {
  tokens: Token[];
  /** For a list item, which introduces only what is nested in it, its depth. Otherwise -1. */
  depth: number;
}

/** Such a line leads to a call of a tool, and not to the paragraph after it. */
const OWN_NEXT_STEP =
  /(?:^|[.!] )(?:(?:now,? )?(?:let me|let's)|now) (?:also |re-?)?(?:verify|run|check|confirm)\b[^.]*:$/i;
const PROPOSAL = /\b(?:plan|proposal|proposed|suggested|recommended)\b/i;
const LONGEST_SENTENCE = 200;

/** The sentences of a message, with everything that asserts nothing muted. */
export async function sentencesOf(message: string, vocabulary: Vocabulary): Promise<Sentence[]> {
  const sentences: Sentence[] = [];
  let heading: Token[] = [];
  let isProposal = false;
  let leadIns: LeadIn[] = [];
  let previous: Block | undefined;

  for (const block of await blocksOf(message)) {
    if (block.kind === 'break') {
      // What a line such as "Run this:" introduced has now been given.
      leadIns = leadIns.filter(({ depth }) => depth >= 0 && block.depth > 0);
      previous = undefined;
      continue;
    }
    const parts = splitSentences(tokenise(block.text, vocabulary));
    const followsColon =
      previous?.kind === 'paragraph' &&
      previous.text.endsWith(':') &&
      !block.text.endsWith(':') &&
      !OWN_NEXT_STEP.test(previous.text);
    // A line in bold only divides the section of a real heading, so a plan goes on below it.
    const dividesPlan: boolean = block.kind === 'heading' && block.source.startsWith('**') && isProposal;
    if (block.kind === 'heading' && !dividesPlan) heading = [];
    if (block.kind === 'item') leadIns = leadIns.filter(({ depth }) => depth < block.depth);
    else if (block.kind === 'heading' || !followsColon) leadIns = [];

    // A paragraph that follows a list has left the heading's topic, unless that is a plan. So has any after the first,
    // where the heading only asks or denies something.
    const isLater =
      previous?.kind === 'item' ||
      (previous?.kind !== 'heading' && !heading.some((token) => is(token, 'elsewhere', 'venue', 'hedge')));
    if (block.kind === 'paragraph' && block.depth === 0 && isLater && !isPlanLabel(heading)) heading = [];
    const everyTitle = [heading, ...leadIns.map(({ tokens }) => tokens)];
    const isTicked = block.kind === 'item' && parts[0]?.some((token) => is(token, 'tick')) === true;
    const title = block.kind === 'item' || followsColon ? (everyTitle.at(-1) ?? []) : [];
    parts.forEach((tokens, index) => {
      muteUnasserted(tokens);
      if (isUnassertedUnder(everyTitle, tokens, isTicked)) for (const token of tokens) token.muted = true;
      const answersHeading =
        previous?.kind === 'heading' && block.kind === 'paragraph' && tokens.some((token) => is(token, 'pass'));
      const before = parts[index - 1] ?? (answersHeading ? heading : title);
      sentences.push({ tokens, source: block.source, before, title: index ? [] : title });
    });

    const last = parts.at(-1) ?? [];
    if (block.kind === 'heading') {
      heading = dividesPlan ? heading : last;
      isProposal = dividesPlan || (block.source.startsWith('#') && isPlanLabel(last) && PROPOSAL.test(block.text));
    } else if (block.kind === 'item') leadIns.push({ tokens: last, depth: block.depth });
    else if (!/[.!。]$/.test(block.text)) leadIns = [{ tokens: last, depth: -1 }];
    else if (last.some((token) => is(token, 'plan')))
      leadIns = [{ tokens: last.filter((token) => is(token, 'plan')), depth: -1 }];
    previous = block;
  }
  return sentences;
}

/** Cuts a line's tokens into sentences, and rewrites common idioms into the forms that the grammar knows. */
function splitSentences(tokens: readonly Token[]): Token[][] {
  const sentences: Token[][] = [[]];
  for (const token of tokens) {
    if (!is(token, 'stop')) sentences.at(-1)?.push(token);
    if (is(token, 'stop', 'question')) sentences.push([]);
  }
  return sentences
    .filter(({ length }) => length > 0 && length <= LONGEST_SENTENCE)
    .map(resolveDoubleNegatives)
    .map(untagTestNames)
    .map(untagLocalVenues)
    .map(nameTestsOfFile)
    .map(dropFlags)
    .map(joinLightVerbs)
    .map(joinAsides);
}
