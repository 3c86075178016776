import type { ZodType, core } from 'zod';
import { VerigraphError } from '../../core/error.ts';
import { nearMiss } from '../../core/near-miss.ts';
import type { KeyPath } from './jsonc.ts';

export interface Source {
  file: string;
  lineOf?(path: KeyPath): number | undefined;
}

/** Checks settings against their schema, and names the line and the likely intent of the first mistake. */
export function validate<Value>(schema: ZodType<Value>, value: unknown, source: Source): Value {
  const knownKeys = new Map<string, string[]>();
  const parsed = schema.safeParse(value, {
    error: (issue) => {
      // Only the raw issue knows the object's schema, which the suggestion needs.
      if (issue.code !== 'unrecognized_keys') return undefined;
      const { shape } = (issue.inst as core.$ZodObject)._zod.def;
      for (const key of issue.keys) knownKeys.set(key, Object.keys(shape));
      return undefined;
    },
  });
  if (parsed.success) return parsed.data;

  // A mistyped key also makes the right one missing, and the typo is the cause.
  const { issues } = parsed.error;
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? (issues[0] as core.$ZodIssue);
  if (issue.code !== 'unrecognized_keys') {
    const subject = issue.path.length > 0 ? `"${issue.path.join('.')}"` : 'The top level';
    const line = source.lineOf?.(issue.path);
    throw new VerigraphError(`${subject} is not valid. ${issue.message}`, { file: source.file, line });
  }
  const [key = ''] = issue.keys;
  const path = [...issue.path, key];
  const known = knownKeys.get(key) ?? [];
  const suggestion = nearMiss(key, known);
  throw new VerigraphError(`Unknown key "${path.join('.')}".`, {
    file: source.file,
    line: source.lineOf?.(path),
    advice: suggestion ? `Did you mean "${suggestion}"?` : `The keys here are: ${known.join(', ')}.`,
  });
}
