import { plain } from './inline.ts';
import { addCase, type Case, type Feature, type Specs } from './model.ts';
import type { SpecBlock } from './spec-blocks.ts';

const REQUIREMENT = /^(?:Requirement|需求|要求|要件|Requisito|요구사항) ?: ?/i;
const SCENARIO = /^(?:Scenario|场景|場景|情境|シナリオ|Escenario|Cenário|Scénario|Szenario|시나리오)(?: [\d.]+)? ?: ?/i;
const SCENARIO_LEVEL = 4;
const MANUAL = / ?\[manual\] ?/i;

/** Reads an OpenSpec `spec.md`, or a change's edits to one. Each scenario is a case, known by its title. */
export function readOpenSpec(blocks: readonly SpecBlock[], feature: Feature, specs: Specs): void {
  const { file } = feature;
  let requirement: { title: string; line: number; hasScenario: boolean } | undefined;
  let isRemoved = false;
  const endRequirement = (): void => {
    if (requirement && !requirement.hasScenario) {
      const message = `The requirement "${requirement.title}" has no scenario, so it needs no test.`;
      specs.warnings.push({ file, line: requirement.line, message });
    }
    requirement = undefined;
  };

  for (const block of blocks) {
    if (block.kind !== 'heading') continue;
    const { level, line } = block;
    const title = plain(block.text);
    if (level <= 2) isRemoved = /^(?:REMOVED|RENAMED) /i.test(title);
    if (isRemoved) endRequirement();
    // OpenSpec itself takes every heading at this level inside a requirement for a scenario.
    else if (SCENARIO.test(title) || (requirement && level === SCENARIO_LEVEL)) {
      const id = title.replace(SCENARIO, '').replace(MANUAL, ' ').trim();
      const manual = MANUAL.test(title);
      addCase(specs, { id, feature, text: '', manual, group: requirement?.title, file, line }, isRestated);
      if (requirement) requirement.hasScenario = true;
    } else if (level < SCENARIO_LEVEL) {
      endRequirement();
      if (REQUIREMENT.test(title)) requirement = { title: title.replace(REQUIREMENT, ''), line, hasScenario: false };
    }
  }
  endRequirement();
}

/** A change restates every scenario of a requirement that it modifies. */
function isRestated(known: Case, added: Omit<Case, 'index'>): boolean {
  const project = ({ file }: Pick<Case, 'file'>): string => file.replace(/(?<=(?:^|\/)openspec)\/.*/, '');
  const isSameRequirement = known.feature.name === added.feature.name && known.group === added.group;
  return isSameRequirement && known.file !== added.file && project(known) === project(added);
}
