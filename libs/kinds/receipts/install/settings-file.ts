import { applyEdits, modify, stripComments, type JSONPath } from 'jsonc-parser';
import { stringsAt, valueAt } from '../../../core/mapping.ts';
import { VerigraphError } from '../../../core/error.ts';
import { lineOfJsonPath, parseJsonc } from '../../../repo/settings/jsonc.ts';
import { shellQuote } from '../../../repo/shell/quote.ts';
import { listAt, textAt } from '../hosts/records.ts';
import type { HookHost } from '../turn.ts';
import { SETUPS } from './hosts.ts';

const OUR_COMMAND = /verigraph\S* receipts hook\b/;

interface Entry {
  path: JSONPath;
  command: string;
}

/** A host's JSON settings, edited in place so that their layout and everything else in them stay as they are. */
export class SettingsFile {
  text: string;
  readonly #name: string;
  /** Cursor lists hooks directly under the event. The other hosts put them in groups. */
  readonly #isFlat: boolean;
  readonly #event: [string, string];
  readonly #timeout: number | undefined;

  constructor(text: string, name: string, host: HookHost) {
    this.text = text.trim() === '' ? '{}\n' : text;
    this.#name = name;
    this.#isFlat = host === 'cursor';
    this.#event = ['hooks', SETUPS[host].event];
    this.#timeout = SETUPS[host].timeout;
    this.#expect([], 'an object');
    this.#expect(['hooks'], 'an object');
    this.#expect(this.#event, 'a list');
  }

  get commands(): string[] {
    return this.#entries().map(({ command }) => command);
  }

  get ours(): string | undefined {
    return this.commands.find((command) => OUR_COMMAND.test(command));
  }

  /** True when nothing of the user's is left, not even a comment. */
  get isEmpty(): boolean {
    const keys = Object.keys(this.#at([]) ?? {});
    return keys.every((key) => this.#isFlat && key === 'version') && stripComments(this.text) === this.text;
  }

  install(command: string): void {
    const entry = this.#entries().find((found) => OUR_COMMAND.test(found.command));
    if (entry) return this.#update(entry, command);
    if (this.#isFlat && this.#at(['version']) === undefined) this.#set(['version'], 1);
    const hook = this.#isFlat
      ? { command, loop_limit: 1 }
      : { hooks: [{ type: 'command', command, timeout: this.#timeout }] };
    this.#set([...this.#event, -1], hook);
  }

  remove(): void {
    for (const { path } of this.#entries()
      .filter(({ command }) => OUR_COMMAND.test(command))
      .reverse()) {
      // A list or an object that held nothing else goes with it.
      let length = path.length;
      while (length > 1 && Object.keys(this.#at(path.slice(0, length - 1)) ?? {}).length === 1) length -= 1;
      this.#set(path.slice(0, length), undefined);
    }
  }

  #update({ path }: Entry, command: string): void {
    if (this.#at([...path, 'args']) === undefined) return this.#set([...path, 'command'], command);
    // A hook with `args` starts without a shell. The user chose that form, so only its mode is changed.
    const current = stringsAt(this.#at(path), 'args');
    const args = [
      ...current.filter((word) => word !== '--strict'),
      ...(command.endsWith('--strict') ? ['--strict'] : []),
    ];
    if (args.length !== current.length) this.#set([...path, 'args'], args);
  }

  #entries(): Entry[] {
    return listAt(this.#at(this.#event)).flatMap((group, index): Entry[] =>
      this.#isFlat
        ? [{ path: [...this.#event, index], command: textAt(group, 'command') }]
        : listAt(group, 'hooks').map((hook, inner) => ({
            path: [...this.#event, index, 'hooks', inner],
            command: [textAt(hook, 'command'), ...stringsAt(hook, 'args').map(shellQuote)].join(' '),
          })),
    );
  }

  #at(path: JSONPath): unknown {
    return valueAt(parseJsonc(this.text, this.#name), ...path.map(String));
  }

  #set(path: JSONPath, value: unknown): void {
    const indent = /^[ \t]+/m.exec(this.text)?.[0] ?? '  ';
    const formattingOptions = { insertSpaces: !indent.startsWith('\t'), tabSize: indent.length };
    this.text = applyEdits(this.text, modify(this.text, path, value, { formattingOptions }));
  }

  #expect(path: string[], shape: 'an object' | 'a list'): void {
    const value = this.#at(path);
    if (
      value === undefined ||
      (typeof value === 'object' && value !== null && Array.isArray(value) === (shape === 'a list'))
    )
      return;
    throw new VerigraphError(`${path.length > 0 ? `"${path.join('.')}"` : 'The top level'} must be ${shape}.`, {
      file: this.#name,
      line: lineOfJsonPath(this.text, path),
      advice: 'Nothing was changed. Mend the file, then try again.',
    });
  }
}
