import { fileRoles } from '../../../repo/tests/file-roles.ts';
import type { Change } from '../change.ts';

/** Projects often hold their examples and helper scripts to looser rules, on purpose. */
const BESIDE_THE_PRODUCT =
  /^(?:(?:packages|crates)\/[^/]+\/)?(?:[\w.-]*[_-])?(?:examples?|tests?|docs?|bench(?:es|marks?)?|scripts?|playgrounds?)\//;

/** The head's source files that the checks are there for. */
export function productSource({ head }: Change): string[] {
  const roleOf = fileRoles(head);
  return head.files.filter(
    (file) => roleOf(file) === 'source' && !BESIDE_THE_PRODUCT.test(file) && !file.endsWith('.d.ts'),
  );
}
