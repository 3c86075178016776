import { memoised } from './collections.ts';
import type { Environment } from './workspace.ts';

const MASK = '***';

const SECRET_NAME =
  /TOKEN(?!IZ)|SECRET|PASSW(?:OR)?D|PASSPHRASE|CREDENTIAL|APIKEY|COOKIE|WEBHOOK|(?:^|_)(?:PASS|PAT|KEY|AUTH|AUTHORIZATION|BEARER|JWT|DSN)(?:_|$)|_PWD$/i;
/** These say where a secret is kept, or how it is used, and are not secret themselves. */
const ABOUT_A_SECRET = /_(?:FILE|PATH|DIR|SOCK|HELPER|TYPE|MODE|NAME|USER|USERNAME)$|^GIT_CONFIG_KEY_/i;
const PASSWORD_IN_ADDRESS = /:\/\/[^\s/:@]*:([^\s/@]+)@|\b(?:password|pwd)=([^\s;&]+)/gi;
/** Masking a shorter value, such as "true" or "test", would garble ordinary words and protect nothing. */
const SHORTEST_SECRET = 6;
/** Test runners shorten long values, so the start or the end of a secret is masked too, from this length up. */
const SHORTEST_PART = 12;

/** Whoever holds one of these can write to the cache, and so decides what passes. */
const CACHE_CREDENTIAL = /^(?:NX_SELF_HOSTED_REMOTE_CACHE_ACCESS_TOKEN|NX_CLOUD_\w*TOKEN|VERIGRAPH_CACHE_\w*TOKENS?)$/;

const spellingsByEnvironment = new WeakMap<Environment, string[]>();

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name) && !ABOUT_A_SECRET.test(name);
}

/** The environment for a user's command. The cache's tokens stay out of it, unless `declared` names them. */
export function withoutCacheCredentials(env: Environment, declared: readonly string[] = []): Environment {
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => !CACHE_CREDENTIAL.test(name) || declared.includes(name)),
  );
}

/** Replaces the values of secret variables. Call it on a command's output before that is cut, stored or shown. */
export function maskSecrets(text: string, env: Environment): string {
  const spellings = memoised(spellingsByEnvironment, env, () => secretSpellings(env));
  // Whole values go first, since masking a part of one would keep the rest from being recognised.
  const masked = spellings.reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
  return spellings.reduce(maskParts, masked);
}

/** Longest first, so that a secret that contains another is masked whole. */
function secretSpellings(env: Environment): string[] {
  const secrets = Object.entries(env).flatMap(([name, value = '']) => {
    const passwords = [...value.matchAll(PASSWORD_IN_ADDRESS)].map((match) => match[1] ?? match[2] ?? '');
    return isSecretName(name) ? [value.trim(), ...passwords] : passwords;
  });
  const spellings = secrets.filter((secret) => secret.length >= SHORTEST_SECRET).flatMap(spellingsOf);
  return [...new Set(spellings)].sort((a, b) => b.length - a.length);
}

/** The ways in which programs commonly print a value: as it is, line by line, in JSON, in a URL and in base64. */
function spellingsOf(secret: string): string[] {
  const lines = secret.split(/\s*\n\s*/).filter((line) => line.length >= SHORTEST_PART);
  return [secret, ...lines, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret), ...base64Of(secret)];
}

/** Base64 encodes three bytes at a time, so a value inside a longer text, such as `user:value`, has three spellings. */
function base64Of(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const wholeGroups = (skipped: number): string =>
    bytes.toString('base64', skipped, bytes.length - ((bytes.length - skipped) % 3));
  return [bytes.toString('base64'), ...[0, 1, 2].map(wholeGroups)].filter((text) => text.length >= SHORTEST_SECRET);
}

function maskParts(text: string, secret: string): string {
  // An address or a key's armour begins and ends with ordinary text, which must stay readable.
  if (secret.length <= SHORTEST_PART || /\s|:\/\/|^\//.test(secret)) return text;
  let masked = text;
  for (const partOf of [(size: number) => secret.slice(0, size), (size: number) => secret.slice(-size)]) {
    if (!masked.includes(partOf(SHORTEST_PART))) continue;
    for (let size = secret.length - 1; size >= SHORTEST_PART; size -= 1) masked = masked.replaceAll(partOf(size), MASK);
  }
  return masked;
}
