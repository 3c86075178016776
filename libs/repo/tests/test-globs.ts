import { EXTENSIONS } from '../code/languages.ts';
import { FIXTURE_FOLDERS, INSTALL_FOLDERS, TEST_FOLDERS } from './path-roles.ts';

// Globs for the inputs of a cached check. They may match more than a role does, so filter the matches by role.

const JAVASCRIPT = `{${EXTENSIONS.javascript.join(',')}}`;

/** Every file in a parsed language that may hold tests or support them. Rust keeps tests inside source files. */
export const TEST_GLOBS = [
  `**/{${TEST_FOLDERS.join(',')}}/**/*.{${Object.values(EXTENSIONS).flat().join(',')}}`,
  `**/*.{test,spec,test-d,spec-d,e2e-spec,e2e,cy}.${JAVASCRIPT}`,
  `**/{*_test,test,*[.-]setup,setupTests,setup-tests,setup-jest}.${JAVASCRIPT}`,
  '**/*_test.{go,py}',
  '**/{test_*,conftest,tests}.py',
  '**/*.rs',
];

/** Files that are fixtures or vendored wherever they lie. */
export const NEVER_MAINTAINED_GLOBS = [`**/{${[...INSTALL_FOLDERS, ...FIXTURE_FOLDERS].join(',')}}/**/*`];
