import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { couldNotRunFinding } from '../../libs/core/error.ts';
import { NO_COLOURS } from '../../libs/report/colours.ts';
import { findingText } from '../../libs/report/finding-text.ts';

export interface Answer {
  text: string;
  data: Record<string, unknown>;
}

/** Findings are an answer. Only a tool that could not do its job is an error, with the place and the remedy. */
export async function answerWith(work: () => Promise<Answer>): Promise<CallToolResult> {
  try {
    const { text, data } = await work();
    return { content: [{ type: 'text', text }], structuredContent: data };
  } catch (error) {
    return { content: [{ type: 'text', text: findingText(couldNotRunFinding(error), NO_COLOURS) }], isError: true };
  }
}
