export interface Ordered {
  id: string;
  after?: readonly string[];
}

/**
 * Does the work for each item, `width` at a time, and each only when the items in its `after` have ended. Nx orders
 * targets, but not the tasks within one batch. Ids that are not among the items count as ended.
 */
export async function inOrder<Item extends Ordered>(
  items: readonly Item[],
  width: number,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  const unfinished = new Set(items.map((item) => item.id));
  const waiting = new Set(items);
  const running = new Set<Promise<void>>();
  const failures: unknown[] = [];
  while (unfinished.size > 0 && failures.length === 0) {
    for (const item of waiting) {
      if (running.size >= width) break;
      if (item.after?.some((id) => unfinished.has(id))) continue;
      waiting.delete(item);
      const task: Promise<void> = work(item)
        .catch((error: unknown) => void failures.push(error))
        .finally(() => {
          unfinished.delete(item.id);
          running.delete(task);
        });
      running.add(task);
    }
    if (running.size === 0) throw new Error(`These wait for each other: ${[...unfinished].join(', ')}`);
    await Promise.race(running);
  }
  await Promise.all(running);
  if (failures.length > 0) throw failures[0];
}
