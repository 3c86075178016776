// A bare `token` is left out: in most packages it belongs to a parser.
const SECRET_NAME =
  /(?:^|_)(?:(?:api|secret|secret_access|private)_?keys?|secrets?|(?<!with_)credentials|(?:access|auth|api|bearer|refresh|session|github|npm)_?token)$/;
const SECRET_VARIABLE =
  /(?:^|_)(?:(?:auth)?token|secrets?|password|passwd|credentials?|(?:api|access|private)_?key)(?:_|$)/;
const SETTINGS = /(?:^|_)(?:config|cfg|conf|settings|options|opts|auth|env|account|user|session)$/;
const SECRET_FILE =
  /(?:^|[/\\])(\.env(?:\.[a-z]+)?|\.npmrc|\.netrc|\.ssh|\.aws|\.(?:git-)?credentials(?:\.[a-z]+)?|id_(?:rsa|ed25519|ecdsa))(?:[/\\]|$)/;
const LONGEST_NAME = 200;

const snakeCase = (name: string): string =>
  name
    .slice(-LONGEST_NAME)
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .toLowerCase();

/** `owner` is the object that the name is a property of. */
export function isSecretName(name: string, owner = ''): boolean {
  if (!/key|secret|credentials|token/i.test(name)) return false;
  return SECRET_NAME.test(snakeCase(name)) || (name === 'token' && SETTINGS.test(snakeCase(owner)));
}

export function isSecretVariable(name: string): boolean {
  return SECRET_VARIABLE.test(snakeCase(name));
}

/** The file of credentials that a path names, if it names one. */
export function secretFileIn(path: string): string | undefined {
  return path.length > LONGEST_NAME ? undefined : SECRET_FILE.exec(path)?.[1];
}
