import { hasError, type Finding } from '../../../core/finding.ts';
import type { ChecklistItem, Specs } from '../../../repo/specs/model.ts';
import { OPEN_ITEM, listsTestCases, strictly, type Layer } from './layer.ts';

export interface ChecklistFacts {
  items: ChecklistItem[];
}

const ABSENT = 'The specs have no coverage checklist.';

export function judgeChecklist(specs: Specs, strict: boolean): Layer<ChecklistFacts> {
  const items = specs.checklist;
  const findings = items
    .filter(({ checked }) => !checked)
    .map(({ text, file, line }): Finding => ({
      rule: OPEN_ITEM,
      level: 'error',
      message: `Open checklist item: ${text}`,
      advice: 'Do what it asks for, then tick it.',
      content: text,
      file,
      line,
    }));
  if (items.length === 0 && listsTestCases(specs)) {
    const advice = 'Add task items under a heading such as "Coverage Validation" or "覆盖度校验".';
    findings.push({ rule: 'gate/no-checklist', level: strictly(strict), message: ABSENT, advice });
  }
  return {
    findings,
    examined: { 'checklist items': items.length },
    ...(items.length === 0 && { empty: ABSENT }),
    details: { items, reasons: hasError(findings) ? ['checklist_incomplete'] : [] },
  };
}
