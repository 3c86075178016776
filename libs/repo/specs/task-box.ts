// `[x]` as people type it: bold, escaped, wide, or as one symbol. `[x](page)` and `[1]: page` are links.
const BOX = /^([*_]{0,2})(?:\\?[[［](?:\s*\\?[\]］]|\s?[^\]］\s]\uFE0F?\s?\\?[\]］](?![(:[]))|[☐☑☒⬜✅✓✔❌]\uFE0F?)/u;
const TICK = /[xX✓✔✅√☑☒]/u;

export interface Task {
  checked: boolean;
  text: string;
}

/** Reads text that opens with a check box. */
export function taskOf(markdown: string): Task | undefined {
  const [box, emphasis = ''] = BOX.exec(markdown) ?? [];
  if (box === undefined) return undefined;
  const rest = markdown.slice(box.length).trim();
  const text = rest.startsWith(emphasis) ? rest.slice(emphasis.length).trim() : emphasis + rest;
  return { checked: TICK.test(box), text };
}

/** A table row is a task when a cell opens with a box in brackets. A symbol alone is often just a table's "no". */
export function taskOfRow(cells: readonly string[]): Task | undefined {
  const tasks = cells.map((cell) => (/^\W{0,3}[[［]\D/.test(cell) ? taskOf(cell) : undefined));
  if (!tasks.some(Boolean)) return undefined;
  const text = cells.map((cell, index) => tasks[index]?.text ?? cell).filter(Boolean);
  return { checked: tasks.every((task) => task?.checked ?? true), text: text.join(' ') };
}
