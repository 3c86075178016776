import type { Fence } from '../../../repo/markdown/fences.ts';
import { usualName } from '../languages.ts';
import type { DocumentSettings } from '../settings.ts';
import { markingOf, type Marking } from './labels.ts';
import { CODE_DIRECTIVES, isMarkupFence } from './markup.ts';
import { startsWithPrompt } from './transcript.ts';

/** A fence with the label that applies to it, whether that is written on it or comes from the configuration. */
export interface LabelledFence {
  fence: Fence;
  marking: Marking;
  /** The language of its code. It differs from the marking's in a directive, and in a transcript that names none. */
  language: string;
  /** It has no label and needs none, since the reader sees a diagram or a part of the page, not code. */
  isMarkup: boolean;
}

const PLAIN_TEXT = new Set(['text', 'txt', 'plain', 'plaintext', 'none']);

export function labelFence(written: Fence, defaults: DocumentSettings['labels']): LabelledFence {
  const own = markingOf(written);
  const [, directive = '', argument = ''] = /^\{([a-z][\w:-]*)\}\s*([\w+#-]*)/i.exec(written.info) ?? [];
  const fence = directive ? withoutDirectiveOptions(written) : written;
  const named = CODE_DIRECTIVES.has(directive) ? argument.toLowerCase() : own.language;
  const language = named === '' || PLAIN_TEXT.has(named) ? (transcriptLanguage(fence.code) ?? named) : named;
  const isUnlabelled = own.labels.length === 0 && !own.options.some(([name]) => name === 'save');
  // A misspelt label shows that its author meant another one than the default.
  const takesDefault = isUnlabelled && !own.misspelt;
  const isMarkup = takesDefault && isMarkupFence(language, directive);
  const rule = defaults.findLast(
    (each) =>
      (each.language === undefined || usualName(each.language) === usualName(language)) &&
      (each.line ?? fence.line) === fence.line &&
      fence.code.includes(each.containing ?? ''),
  );
  if (!rule || !takesDefault || isMarkup) return { fence, marking: own, language, isMarkup };
  const { labels, options } = markingOf({ info: rule.label, comments: [] });
  const inherited = options.filter(([name]) => !own.options.some(([ownName]) => ownName === name));
  return { fence, marking: { ...own, labels, options: [...inherited, ...own.options] }, language, isMarkup };
}

function transcriptLanguage(code: string): string | undefined {
  if (code.trimStart().startsWith('>>> ')) return 'pycon';
  return startsWithPrompt(code) ? 'console' : undefined;
}

/** Lines such as `:caption: Example` are blanked, so that the code keeps its line numbers. */
function withoutDirectiveOptions(fence: Fence): Fence {
  return { ...fence, code: fence.code.replace(/^(?::[\w-]+:.*\n)+/, (options) => options.replace(/.+/g, '')) };
}
