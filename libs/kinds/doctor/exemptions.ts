import { matcher } from '../../repo/files/matcher.ts';
import { splitNegations, withContents } from '../../repo/files/patterns.ts';
import type { CheckId } from './rules.ts';
import type { Exemption } from './settings.ts';

export type ExemptionFinder = (check: CheckId, rule: string, file: string) => Exemption | undefined;

export function exemptionFinder(exemptions: readonly Exemption[] = []): ExemptionFinder {
  const scoped = exemptions.map((exemption) => ({ exemption, covers: coverOf(exemption.files) }));
  return (check, rule, file) =>
    scoped.find(({ exemption, covers }) => {
      // Exempting a whole check never reaches a focused test.
      const isNamed = exemption.rule === rule || (exemption.rule === check && rule !== 'test-only');
      return isNamed && covers(file);
    })?.exemption;
}

export function exemptionText({ rule, files, reason }: Exemption): string {
  return `${rule}${files ? ` in ${files.join(', ')}` : ''} is exempt: ${reason}`;
}

function coverOf(files: readonly string[] | undefined): (file: string) => boolean {
  if (!files) return () => true;
  const paths = files.map((path) => path.replace(/^(!?)\.\//, '$1').replace(/\/$/, ''));
  const { include, exclude } = splitNegations(paths);
  return matcher(withContents(include), withContents(exclude));
}
