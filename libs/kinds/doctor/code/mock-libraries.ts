/** The npm packages that stand in for the network in tests. */
const NAMES =
  'msw|nock|(?:jest-|vitest-)?fetch-mock|axios-mock-adapter|moxios|xhr-mock|(?:karma-)?jasmine-ajax|pretender|miragejs|' +
  '@pollyjs/[\\w-]+|mock-?server(?:-client|-node)?|wiremock';

/** Matches the name of such a package, or an import from it. */
export const MOCK_LIBRARY = new RegExp(`^(?:${NAMES})(?:/|$)`);
/** Matches any source that may import one, or use undici's own mock. */
export const MOCK_HINT = new RegExp(`(?<!\\w)(?:${NAMES}|MockAgent)\\b`);
