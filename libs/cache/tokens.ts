import { createHash, timingSafeEqual } from 'node:crypto';
import { VerigraphError } from '../core/error.ts';
import type { Environment } from '../core/workspace.ts';

export type Role = 'writer' | 'reader';

/** Takes an `Authorization` header. */
export type RoleOf = (authorization: string | undefined) => Role | undefined;

const WRITE_TOKEN = 'VERIGRAPH_CACHE_WRITE_TOKEN';
const READ_TOKEN = 'VERIGRAPH_CACHE_READ_TOKEN';
const MAKE_ONE = 'Make a token with: openssl rand -hex 32';

export function rolesFrom(env: Environment): RoleOf {
  const [write, read] = [WRITE_TOKEN, READ_TOKEN].map((name) => tokenIn(env, name));
  if (!write && !read) {
    throw new VerigraphError(`The cache needs a token: set ${WRITE_TOKEN}, ${READ_TOKEN} or both.`, {
      advice: MAKE_ONE,
    });
  }
  if (write === read) {
    throw new VerigraphError(`${WRITE_TOKEN} and ${READ_TOKEN} are the same, so every reader could write.`, {
      advice: MAKE_ONE,
    });
  }
  const expected = [write, read].map((token) => (token ? fixedLength(token) : undefined));
  return (authorization = '') => {
    if (!/^bearer /i.test(authorization)) return undefined;
    const given = fixedLength(authorization.slice('bearer '.length).trim());
    const [isWriter, isReader] = expected.map((token) => token !== undefined && timingSafeEqual(token, given));
    return isWriter ? 'writer' : isReader ? 'reader' : undefined;
  };
}

function tokenIn(env: Environment, name: string): string {
  // A secret read from a file often ends in a newline.
  const token = env[name]?.trim() ?? '';
  if (/^[ -~]*$/.test(token)) return token;
  throw new VerigraphError(`${name} holds a character that an HTTP header cannot carry.`, { advice: MAKE_ONE });
}

/** Comparing digests takes the same time whatever the length of a guess. */
function fixedLength(token: string): Buffer {
  return createHash('sha256').update(token).digest();
}
