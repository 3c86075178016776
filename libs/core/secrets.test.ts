import fc from 'fast-check';
import { expect, test } from 'vitest';
import { maskSecrets, withoutCacheCredentials } from './secrets.ts';

const VALUE = 'k7d41/c0b9+e2f35a68x90zz';

test.each(['API_TOKEN', 'db_password', 'AWS_SECRET_ACCESS_KEY', 'STRIPE_KEY', 'GH_PAT', 'npm_config__authToken'])(
  'the value of %s is masked',
  (name) => expect(maskSecrets(`sent ${VALUE}, twice: ${VALUE}`, { [name]: VALUE })).toBe('sent ***, twice: ***'),
);

test.each(['PATH', 'PWD', 'KEYBOARD', 'SSH_AUTH_SOCK', 'TOKEN_FILE', 'GIT_AUTHOR_NAME', 'TOKENIZERS_PARALLELISM'])(
  'the value of %s is not',
  (name) => expect(maskSecrets(VALUE, { [name]: VALUE })).toBe(VALUE),
);

test.each([
  ['in a URL', `?key=${encodeURIComponent(VALUE)}`, '?key=***'],
  ['shortened by a test runner', `'${VALUE.slice(0, 14)}...${VALUE.slice(-13)}'`, "'***...***'"],
  ['in base64', btoa(VALUE), '***'],
])('a secret printed %s is masked', (_name, text, masked) => expect(maskSecrets(text, { TOKEN: VALUE })).toBe(masked));

test('a password is masked inside an address and inside a basic authentication header', () => {
  const env = { DATABASE_URL: 'postgres://shop:hunter2hunter2@localhost/shop' };
  expect(maskSecrets(env.DATABASE_URL, env)).toBe('postgres://shop:***@localhost/shop');
  for (const user of ['a', 'ab', 'abc']) expect(maskSecrets(btoa(`${user}:hunter2hunter2`), env)).toContain('***');
});

test('each line of a key is masked, and a short value leaves ordinary words alone', () => {
  const env = { SIGNING_KEY: 'first-line-of-the-key\nsecond-line-of-the-key\n', USE_AUTH: 'true' };
  expect(maskSecrets('> second-line-of-the-key\n> true', env)).toBe('> ***\n> true');
});

test('no text keeps a secret that it held', () =>
  fc.assert(
    fc.property(fc.string(), fc.stringMatching(/^[\w$&.+/-]{6,40}$/), fc.string(), (before, secret, after) => {
      expect(maskSecrets(before + secret + after, { SECRET: secret })).not.toContain(secret);
    }),
    { seed: 20261229 },
  ));

test("a command gets the cache's token only when it is declared", () => {
  const env = { VERIGRAPH_CACHE_WRITE_TOKEN: 'a', NX_SELF_HOSTED_REMOTE_CACHE_ACCESS_TOKEN: 'b', API_TOKEN: 'c' };
  expect(withoutCacheCredentials(env)).toEqual({ API_TOKEN: 'c' });
  expect(withoutCacheCredentials(env, ['VERIGRAPH_CACHE_WRITE_TOKEN'])).toHaveProperty('VERIGRAPH_CACHE_WRITE_TOKEN');
});
