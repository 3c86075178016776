import type { Origin } from './origins.ts';
import type { RuleId } from './rules.ts';

const anyOf = (names: string): string => `(?:${names.trim().split(/\s+/).join('|')})`;
/** Matches these names, and any property reached through them. */
const under = (names: string): RegExp => new RegExp(`^${anyOf(names)}(?:\\.|$)`);
/** Names that mean one thing, in whichever module: a package's own file may re-export them. */
const anywhere = (names: string): RegExp => new RegExp(`(?:^|\\.)${anyOf(names)}$`);
const exactly = (names: string): RegExp => new RegExp(`^${anyOf(names)}$`);

const WRITES = anyOf(`writeFile appendFile unlink mkdir mkdtemp rm rmdir cp copyFile rename truncate symlink link chmod
  chown createWriteStream outputFile outputJson writeJson ensureDir ensureFile emptyDir mkdirp mkdirs copy move remove`);

/** Merely naming these shows the capability. */
const NAMED: [RuleId, RegExp][] = [
  ['dynamic-execution', exactly('eval vm\\.(?:runIn\\w+|compileFunction|Script|SourceTextModule) module\\._compile')],
  [
    'subprocess',
    under('child_process execa cross-spawn shelljs zx tinyexec cluster\\.fork Bun\\.spawn(?:Sync)? Deno\\.Command'),
  ],
  ['network', exactly('fetch WebSocket XMLHttpRequest EventSource navigator\\.sendBeacon')],
  [
    'network',
    under(`https?\\.(?:request|get|ClientRequest|createServer) http2\\.(?:connect|create\\w*Server) dgram\\.createSocket
      (?:net|tls)\\.(?:connect|createConnection|createServer|Socket|TLSSocket) dns\\.(?:lookup|resolve\\w*|Resolver)
      axios got ky node-fetch cross-fetch undici superagent needle ws follow-redirects`),
  ],
  ['disk-write', exactly(`fs\\.${WRITES}(?:Sync)? Bun\\.write`)],
  ['disk-write', under('rimraf mkdirp write-file-atomic')],
  ['credentials', under('dotenv(?:/config)? keytar')],
  ['process-exit', exactly('process\\.(?:exit|abort|reallyExit)')],
];

/** These show it only when called. */
const CALLED: [RuleId, RegExp][] = [
  ['dynamic-execution', exactly('Function(?:\\.(?:call|apply|bind))?')],
  ['dynamic-execution', anywhere('runIn(?:This|New)?Context')],
  ['dynamic-loading', exactly('process\\.(?:dlopen|binding)')],
  ['subprocess', exactly('exec spawn fork')],
  ['subprocess', anywhere('execFile execSync execFileSync spawnSync')],
  ['network', under('request')],
  ['disk-write', exactly('(?:rm|mkdir|unlink|copyFile|rename|truncate)(?:Sync)?')],
  [
    'disk-write',
    anywhere('(?:writeFile|appendFile)(?:Sync)? (?:rm|mkdir|unlink|copyFile|rename)Sync createWriteStream'),
  ],
];

export function capabilityOf(origin: Origin, isCalled: boolean): RuleId | undefined {
  const matches = ([, pattern]: [RuleId, RegExp]): boolean => pattern.test(origin);
  return (NAMED.find(matches) ?? (isCalled ? CALLED.find(matches) : undefined))?.[0];
}
