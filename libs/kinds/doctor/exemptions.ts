import { pathMatcher } from '../../repo/files/patterns.ts';
import type { CheckId } from './rules.ts';
import type { Exemption } from './settings.ts';

export type ExemptionFinder = (check: CheckId, rule: string, file: string) => Exemption | undefined;

export function exemptionFinder(exemptions: readonly Exemption[] = []): ExemptionFinder {
  const scoped = exemptions.map((exemption) => ({ exemption, covers: coverOf(exemption.files) }));
  return (check, rule, file) =>
    scoped.find(({ exemption, covers }) => {
      // An exemption for a whole check does not cover focused tests.
      const isNamed = exemption.rule === rule || (exemption.rule === check && rule !== 'test-only');
      return isNamed && covers(file);
    })?.exemption;
}

export function exemptionText({ rule, files, reason }: Exemption): string {
  return `${rule}${files ? ` in ${files.join(', ')}` : ''} is exempt: ${reason}`;
}

function coverOf(files: readonly string[] | undefined): (file: string) => boolean {
  return files ? pathMatcher(files) : () => true;
}
