import { applyEdits, modify, type JSONPath } from 'jsonc-parser';
import { VerigraphError } from '../../../core/error.ts';
import { lineOfJsonPath, parseJsonc } from '../../../repo/settings/jsonc.ts';
import { listAt, textAt, valueAt } from '../hosts/records.ts';
import type { Host } from '../turn.ts';

const OUR_COMMAND = /verigraph\S* receipts hook\b/;
const TIMEOUT_SECONDS = 30;

interface Entry {
  path: JSONPath;
  command: string;
}

/** A host's JSON settings, edited in place so that their layout and everything else in them stay as they are. */
export class SettingsFile {
  text: string;
  readonly #name: string;
  readonly #isFlat: boolean;
  readonly #event: [string, string];

  constructor(text: string, name: string, host: Host) {
    this.text = text.trim() === '' ? '{}\n' : text;
    this.#name = name;
    this.#isFlat = host === 'cursor';
    this.#event = ['hooks', this.#isFlat ? 'stop' : 'Stop'];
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

  get isEmpty(): boolean {
    return /^\{(?:"version":1)?\}$/.test(this.text.replace(/\s/g, ''));
  }

  install(command: string): void {
    const entry = this.#entries().find((found) => OUR_COMMAND.test(found.command));
    if (entry) return this.#set([...entry.path, 'command'], command);
    if (this.#isFlat && this.#at(['version']) === undefined) this.#set(['version'], 1);
    const hook = this.#isFlat
      ? { command, loop_limit: 1 }
      : { hooks: [{ type: 'command', command, timeout: TIMEOUT_SECONDS }] };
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

  #entries(): Entry[] {
    return listAt(this.#at(this.#event)).flatMap((group, index): Entry[] =>
      this.#isFlat
        ? [{ path: [...this.#event, index], command: textAt(group, 'command') }]
        : listAt(group, 'hooks').map((hook, inner) => ({
            path: [...this.#event, index, 'hooks', inner],
            command: textAt(hook, 'command'),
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
