const NOTE = /^FLAKY:\s+#(\d+)\s+@\S+\s+due\s+(\d{4}-\d{2}-\d{2})(?!\d)/;

export interface NoteProblem {
  text: string;
  hasExpired?: boolean;
}

/** What is wrong with a skip's note, if anything. `listed` is absent when the repository has no list. */
export function noteProblem(
  note: string | undefined,
  listed: ReadonlySet<number> | undefined,
  today: string,
): NoteProblem | undefined {
  if (note === undefined) return { text: 'has no FLAKY note' };
  const [, issue, due] = NOTE.exec(note) ?? [];
  if (!issue || !due) return { text: 'has a note that does not read `FLAKY: #issue @owner due YYYY-MM-DD`' };
  if (!isDate(due)) return { text: `is due on ${due}, which is no date` };
  if (due < today) return { text: `was due on ${due}`, hasExpired: true };
  if (!listed) return { text: 'is in no quarantine list: there is no FLAKY.md' };
  return listed.has(Number(issue)) ? undefined : { text: `names #${issue}, which the quarantine list does not` };
}

/** The issues that a list names: `#41`, a link that ends in the number, or in JSON the number alone. */
export function listedIssues(text: string, path: string): number[] {
  const pattern = path.endsWith('.json') ? /(?:#|\/|[:[,]\s{0,40}"?|")(\d+)(?![\w-])/g : /(?:#|\/issues\/)(\d+)\b/g;
  return [...text.replace(/<!--[^]*?(?:-->|$)/g, '').matchAll(pattern)].map(([, issue]) => Number(issue));
}

function isDate(day: string): boolean {
  const time = Date.parse(day);
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(day);
}
