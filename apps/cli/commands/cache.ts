import { InvalidArgumentError, type Command } from 'commander';
import { parseByteSize } from '../../../libs/cache/byte-size.ts';
import { VerigraphError } from '../../../libs/core/error.ts';
import { EXIT } from '../../../libs/core/exit-code.ts';
import type { ServeCacheOptions } from '../../api/cache.ts';
import { conclude } from '../conclude.ts';

interface Flags {
  host?: string;
  port?: number;
  dir?: string;
  maxSize?: number;
  maxEntrySize?: number;
  s3Bucket?: string;
  s3Endpoint?: string;
  s3Region?: string;
  s3Prefix?: string;
}

const VARIABLES = `
Environment:
  VERIGRAPH_CACHE_WRITE_TOKEN  may read and write: give it to the main branch
  VERIGRAPH_CACHE_READ_TOKEN   may only read: give it to pull requests
  AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, AWS_SESSION_TOKEN  for --s3-bucket`;

export function addCache(program: Command): void {
  program
    .command('cache')
    .description("the team's remote cache")
    .command('serve')
    .description("serve Nx's remote cache protocol, from a folder or an S3 bucket")
    .option('--host <host>', 'the address to listen on (default: 127.0.0.1)')
    .option('--port <port>', 'the port; 0 picks a free one (default: 4220)', portNumber)
    .option('--dir <dir>', 'where entries are kept (default: ~/.cache/verigraph)')
    .option('--max-size <size>', 'past this, the entries used longest ago are removed (default: 10GB)', byteSize)
    .option('--max-entry-size <size>', 'the largest upload (default: 1GB)', byteSize)
    .option('--s3-bucket <name>', 'keep entries in this bucket instead of on disk')
    .option('--s3-endpoint <url>', "the S3 service (default: AWS_ENDPOINT_URL, or Amazon's)")
    .option('--s3-region <region>', "the bucket's region (default: AWS_REGION, or us-east-1)")
    .option('--s3-prefix <prefix>', 'a folder within the bucket')
    .addHelpText('after', VARIABLES)
    .action((flags: Flags) => conclude({ tool: 'cache' }, () => serveUntilStopped(optionsOf(flags))));
}

async function serveUntilStopped(options: ServeCacheOptions): Promise<number> {
  const { serveCache } = await import('../../api/cache.ts');
  // A full disk or a closed pipe under the log must not take the cache down.
  process.stderr.on('error', () => undefined);
  const server = await serveCache({ ...options, log: (line) => process.stderr.write(`${line}\n`) });
  const stopped = new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));
  process.stdout.write(`${server.url}\n`);
  await stopped;
  await server.close();
  return EXIT.passed;
}

function optionsOf({ host, port, dir, maxSize, maxEntrySize, ...flags }: Flags): ServeCacheOptions {
  const { s3Bucket: bucket, s3Endpoint: endpoint, s3Region: region, s3Prefix: prefix } = flags;
  if (bucket === undefined && (endpoint ?? region ?? prefix) !== undefined)
    throw new VerigraphError('The other --s3 flags need --s3-bucket.');
  const s3 = bucket === undefined ? undefined : { bucket, endpoint, region, prefix };
  return { host, port, dir, maxBytes: maxSize, maxEntryBytes: maxEntrySize, s3 };
}

function portNumber(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Give a port from 0 to 65535.');
  return Number(text);
}

function byteSize(text: string): number {
  const bytes = parseByteSize(text);
  if (bytes === undefined) throw new InvalidArgumentError('Give a size such as 500MB or 20GB.');
  return bytes;
}
