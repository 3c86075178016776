import { SaxesParser } from 'saxes';
import { VerigraphError } from '../../core/error.ts';

export type Attributes = Readonly<Record<string, string | undefined>>;

export interface XmlVisitor {
  /** Tags and attributes come in lower case, and tags without their namespace. Returns true to be given the text. */
  open(tag: string, attributes: Attributes): boolean;
  close(text: string): void;
  comment(text: string): void;
}

const DEEPEST_NESTING = 100;
// Runners copy colour codes and other raw output into their reports. None of these mistakes hides a test.
const HARMLESS =
  /disallowed character\.|undefined entity|malformed character entity|"\]\]>" is disallowed|XML declaration must be|malformed comment|only one root/;
const LOG = /^(?:system-out|system-err|stacktrace)$/;

/** Walks XML that arrives in parts, and holds none of its logs. Throws when it is cut short or malformed. */
export function walkXml(parts: Iterable<string>, file: string, visitor: XmlVisitor): void {
  const parser = new SaxesParser();
  const open: { tag: string; text?: string }[] = [];
  const addText = (text: string): void => {
    const element = open.at(-1);
    if (element?.text !== undefined) element.text += text;
  };
  parser.on('error', ({ message }) => {
    if (HARMLESS.test(message)) return;
    throw new VerigraphError(`The XML is cut short or malformed: ${message.replace(/^\d+:\d+: /, '').slice(0, 200)}`, {
      file,
      line: parser.line,
      advice: 'Run the tests again, and let the runner finish.',
    });
  });
  parser.on('opentag', ({ name, attributes }) => {
    if (open.length === DEEPEST_NESTING) {
      throw new VerigraphError(`The XML is nested over the limit of ${DEEPEST_NESTING} levels.`, { file });
    }
    const tag = name.slice(name.indexOf(':') + 1).toLowerCase();
    for (const key in attributes) attributes[key.toLowerCase()] ??= attributes[key] ?? '';
    open.push({ tag, text: visitor.open(tag, attributes) ? '' : undefined });
  });
  parser.on('closetag', () => visitor.close(open.pop()?.text ?? ''));
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('comment', (text) => visitor.comment(text));
  for (const part of parts) {
    parser.write(part);
    // The parser collects an element's text until the element ends, and has no option to pass over it.
    if (LOG.test(open.at(-1)?.tag ?? '')) Object.assign(parser, { text: '' });
  }
  parser.close();
}

/** V8 keeps a whole part of the file alive for as long as any piece that was cut from it. This makes a copy. */
export function detached(text = ''): string {
  return ` ${text}`.slice(1);
}
