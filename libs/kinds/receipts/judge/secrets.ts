import { maskSecrets } from '../../../core/secrets.ts';
import type { Session } from './evidence.ts';

/** `API_KEY=value`, `--token value`, `"password": "value"` and `Authorization: Bearer value`. */
const NAMED_VALUE =
  /(?:--([\w-]{1,60})[ =]|\b([\w-]{1,60})["']?(?:=|: ?))(?:"([^"\n]*)"|'([^'\n]*)'|(?:Bearer |Basic |token )?([^\s"';&|]+))/g;
const ADDRESS_WITH_PASSWORD = /:\/\/[^\s/:@]*:[^\s/@]+@/g;
/** Tokens that their issuers mark with a prefix. */
const KNOWN_TOKEN =
  /\b(?:gh[opsur]_|github_pat_|glpat-|npm_(?=[A-Za-z\d]{30})|xox[abp]-|sk-|[rs]k_live_|AKIA|AIza|eyJ)[\w.-]{16,}/g;
const EARLIER_TURNS = 5;

/**
 * Masks the values of secret variables. A saved log was written under another environment, so the secrets that its own
 * commands spell out count too.
 */
export function secretMasker({ turn, earlier, env = process.env }: Session): (text: string) => string {
  const turns = [turn, ...Array.from({ length: EARLIER_TURNS }, (_, at) => earlier(at + 1))];
  const commands = turns
    .flatMap((one) => one?.steps ?? [])
    .map((step) => (step.kind === 'command' ? step.command : ''));
  const inCommands = valuesIn(commands.join('\n'));
  return (text) => [env, inCommands, valuesIn(text)].reduce(maskSecrets, text).replace(KNOWN_TOKEN, '***');
}

/** The named values of a text, as variables. `maskSecrets` decides by their names which are secret. */
function valuesIn(text: string): Record<string, string> {
  const named = [...text.matchAll(NAMED_VALUE)].map(([, flag, name, ...values]) => [flag ?? name, values.join('')]);
  const addresses = (text.match(ADDRESS_WITH_PASSWORD) ?? []).map((address) => ['ADDRESS', address]);
  // A name may be given several values, so each gets a number in front.
  return Object.fromEntries(
    [...named, ...addresses]
      .filter(([, value = '']) => !value.startsWith('$'))
      .map(([name = '', value = ''], at) => [`${at}_${name.replaceAll('-', '_')}`, value]),
  );
}
