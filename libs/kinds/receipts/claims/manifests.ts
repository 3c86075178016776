import { baseName } from '../language/literals.ts';
import { is, type Token } from '../language/tokens.ts';

export const MANIFEST =
  /^(?:package\.json|pyproject\.toml|setup\.(?:py|cfg)|requirements[\w.-]*\.(?:txt|in)|Pipfile|Cargo\.toml|go\.mod|Gemfile|composer\.json|pom\.xml|build\.gradle(?:\.kts)?|libs\.versions\.toml|mix\.exs|pubspec\.yaml|deno\.jsonc?|[\w.-]+\.(?:csproj|gemspec))$/;

export const isManifest = (token: Token): boolean => is(token, 'path') && MANIFEST.test(baseName(token.text));
