import { countLevels, type Finding, type Level, type LevelCounts } from '../core/finding.ts';

export interface Row {
  id: string;
  level: Level;
  message: string;
  advice?: string;
  file?: string;
  line?: number;
  project?: string;
  owners?: string[];
}

/** What `--json` prints, unless a command keeps the shape of the tool that it replaces. */
export interface Envelope<Item extends Row = Row> {
  tool: string;
  /** Absolute. */
  target: string;
  summary: LevelCounts;
  results: Item[];
}

export function envelope<Item extends Row>(tool: string, target: string, results: Item[]): Envelope<Item> {
  return { tool, target, summary: countLevels(results), results };
}

export function rowOf({ rule, level, message, advice, file, line, project, owners }: Finding): Row {
  const place = {
    ...(file && { file }),
    ...(line && { line }),
    ...(project && { project }),
    ...(owners && { owners }),
  };
  return { id: rule, level, message, ...(advice && { advice }), ...place };
}

export function jsonText(value: unknown): string {
  // CI runners obey `##[` anywhere in a line. The escape reads back as the same text.
  return `${JSON.stringify(value, null, 2).replaceAll('##[', '##\\u005b')}\n`;
}
