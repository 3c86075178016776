import { posix } from 'node:path';

/** A command with the programs that only start it taken off, as `pytest -q` in `timeout 60 uv run pytest -q`. */
export interface Unwrapped {
  /** The real program as typed, then its arguments. */
  words: string[];
  /** The real program's name, without its folder, version or `.exe`. */
  program: string;
  /** The wrappers that were taken off, outermost first: `timeout`, `uv run`. */
  wrappers: string[];
  /** The variables that are set for it. */
  variables: Record<string, string>;
  /** The folder that a wrapper's flag moves it to. */
  folder?: string;
}

interface Wrapper {
  /** The flags that take the next word as their value. */
  valueFlags: string[];
  /** How many words, such as a duration or a container's name, stand before the command. */
  operands: number;
  /** The flags that, like `--`, say that the command follows. */
  commandFlags: readonly string[];
}

const CONTAINER_FLAGS = `-e --env --env-file -u --user -w --workdir -v --volume --mount -p --publish --name --network
  --platform --entrypoint -l --label --index -m --memory --cpus --add-host --cap-add --pull --gpus --shm-size`;
const UV_FLAGS =
  '-p --python -w --with --with-requirements --from --project --directory --package --extra --group --env-file';

const WRAPPERS = new Map(
  (
    [
      ['exec, command, builtin, nohup, rtk, corepack, cross-env, bundle exec, go tool, python -m, py -m', ''],
      ['rtk proxy, rtk test, rtk err', ''],
      ['poetry run, pipenv run, pdm run, rye run, pipx run', '-C --directory --spec'],
      ['time', '-f -o'],
      ['nice, ionice', '-n -c'],
      ['env', '-u -C --unset --chdir'],
      ['sudo', '-u -g'],
      ['xargs', '-n -P -I -L -d -a -s'],
      ['xvfb-run', '-s -n -e --server-args'],
      ['dotenv, dotenvx run', '-e -f -v'],
      ['c8, nyc, coverage run', '-r --reporter -x --exclude --include -o --source --rcfile --omit --lines --branches'],
      [
        'npx, pnpx, bunx, bun x, npm exec, npm x, pnpm exec, pnpm dlx, yarn exec, yarn dlx',
        '-p --package -w --workspace',
      ],
      ['uv run, uvx', UV_FLAGS],
      ['conda run, mamba run, micromamba run', '-n --name -p --prefix'],
      ['timeout, gtimeout', '-k -s --kill-after --signal', 1],
      ['docker exec, docker run, podman exec, podman run', CONTAINER_FLAGS, 1],
      ['docker compose exec, docker compose run, docker-compose exec, docker-compose run', CONTAINER_FLAGS, 1],
      ['kubectl exec', '-n --namespace -c --container', 1],
      ['direnv exec', '', 1],
      ['asdf exec, devenv shell', ''],
      ['caffeinate', '-t -w'],
      // These take any number of words before the command.
      ['mise exec, mise x, flox activate, doppler run, infisical run, op run', '', Infinity],
      ['nix develop, nix shell', '', Infinity, ['-c', '--command']],
    ] as const
  ).flatMap(([names, flags, operands = 0, commandFlags = []]) =>
    names
      .split(', ')
      .map((name): [string, Wrapper] => [name, { valueFlags: flags.split(/\s+/), operands, commandFlags }]),
  ),
);

/** The flags that may stand between a program and its subcommand, with a value: `pnpm --filter web exec`. */
const LEADING_VALUE_FLAG =
  /^(?:-[CFfpWX]|--(?:filter|dir|cwd|prefix|directory|project|file|project-name|profile|env-file))$/;
const FOLDER_FLAG = /^(?:-C|--(?:chdir|dir|cwd|directory))$/;
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
const DEEPEST_WRAPPING = 16;

export function unwrap(typed: readonly string[]): Unwrapped {
  const result: Unwrapped = { words: [...typed], program: '', wrappers: [], variables: {} };
  while (result.wrappers.length < DEEPEST_WRAPPING && takeOffWrapper(result));
  const [first = '', script] = result.words;
  // Django's and Laravel's commands are scripts that an interpreter starts.
  if (/^(?:python[\d.]*|php)$/.test(programName(first)) && /(?:manage\.py|artisan)$/.test(script ?? ''))
    result.wrappers.push(programName(result.words.shift() ?? ''));
  return { ...result, program: programName(result.words[0] ?? '') };
}

export function programName(word: string): string {
  return posix.basename(word.replaceAll('\\', '/')).replace(/(?<=.)@[\w.^~-]+$|\.(?:exe|cmd|bat)$/, '');
}

export function isShell(program: string): boolean {
  return /^(?:ba|da|z|k|a)?sh$/.test(program);
}

/** How a shell is started: with the script in `-c`, or with a file, and with which options. */
export function shellArguments({ program, words }: Unwrapped): { script?: string; file?: string; flags: string[] } {
  if (!isShell(program)) return { flags: [] };
  const at = words.findIndex(
    (word, index) => index > 0 && !/^[-+]/.test(word) && !/^[-+]\w*o$/.test(words[index - 1] ?? ''),
  );
  const flags = words.slice(1, at === -1 ? undefined : at);
  const hasFlag = (letter: string): boolean => flags.some((flag) => /^-\w+$/.test(flag) && flag.includes(letter));
  // With -n the shell only checks the syntax, and with -s it reads the script from its input.
  if (hasFlag('n') || hasFlag('s')) return { flags };
  return hasFlag('c') ? { script: words[at], flags } : { file: words[at], flags };
}

function takeOffWrapper(result: Unwrapped): boolean {
  const { words } = result;
  const found = wrapperAtStart(words);
  if (!found) return false;
  const { name, wrapper } = found;
  // `command -v curl` only asks where curl is.
  if (name === 'command' && /^-v$/i.test(words[1] ?? '')) return false;
  const variables: Record<string, string> = {};
  let { at } = found;
  for (let operands = wrapper.operands; at < words.length; at += 1) {
    const word = words[at] ?? '';
    const [, variable, value = ''] = ASSIGNMENT.exec(word) ?? [];
    if (word === '--' || wrapper.commandFlags.includes(word)) operands = 0;
    else if (word.startsWith('-')) at += wrapper.valueFlags.includes(word) ? 1 : 0;
    else if (variable) variables[variable] = value;
    else if (operands > 0) operands -= 1;
    else break;
  }
  if (at >= words.length) return false;
  result.folder = words.slice(0, at).find((_, index) => FOLDER_FLAG.test(words[index - 1] ?? '')) ?? result.folder;
  result.words = words.slice(at);
  result.wrappers.push(name);
  Object.assign(result.variables, variables);
  return true;
}

function wrapperAtStart(words: readonly string[]): { name: string; wrapper: Wrapper; at: number } | undefined {
  let name = programName(words[0] ?? '').replace(/^python[\d.]+$/, 'python');
  let at = 1;
  // `rtk` is a wrapper by itself, and so is `rtk proxy`.
  const isComplete = (): boolean => WRAPPERS.has(name) && !WRAPPERS.has(`${name} ${words[at]}`);
  for (let subcommands = 0; !isComplete() && subcommands < 2; subcommands += 1) {
    while (words[at]?.startsWith('-') && words[at] !== '-m') at += LEADING_VALUE_FLAG.test(words[at] ?? '') ? 2 : 1;
    name += ` ${words[at]}`;
    at += 1;
  }
  const wrapper = WRAPPERS.get(name);
  return wrapper && { name, wrapper, at };
}
