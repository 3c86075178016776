import { VerigraphError } from '../core/error.ts';
import type { Run } from '../core/result.ts';
import { NO_COLOURS, type Colours } from './colours.ts';

export type ReportFormat = 'text' | 'json' | 'markdown' | 'comment' | 'sarif' | 'junit' | 'github' | 'html';

type Renderer = (run: Run, colours: Colours) => Promise<string>;

// Each is loaded on demand: the command line lists the names on every start.
const RENDERERS: Record<ReportFormat, Renderer> = {
  text: async (run, colours) => (await import('./text.ts')).runText(run, colours),
  json: async (run) => (await import('./rows.ts')).jsonText((await import('./json.ts')).runEnvelope('report', run)),
  markdown: async (run) => (await import('./markdown.ts')).markdownReport(run),
  comment: async (run) => (await import('./markdown.ts')).commentReport(run),
  sarif: async (run) => (await import('./sarif.ts')).sarifReport(run),
  junit: async (run) => (await import('./junit.ts')).junitReport(run),
  github: async (run) => (await import('./github.ts')).githubReport(run),
  html: async (run) => (await import('./html/page.ts')).htmlReport(run),
};

export const REPORT_FORMATS = Object.keys(RENDERERS) as ReportFormat[];

export async function render(run: Run, format: ReportFormat, colours = NO_COLOURS): Promise<string> {
  if (REPORT_FORMATS.includes(format)) return RENDERERS[format](run, colours);
  throw new VerigraphError(`There is no report format called "${format}".`, {
    advice: `The formats are: ${REPORT_FORMATS.join(', ')}.`,
  });
}
