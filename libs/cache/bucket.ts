import { AwsV4Signer } from 'aws4fetch';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setTimeout as pause } from 'node:timers/promises';
import { VerigraphError, errorCodeOf, messageOf } from '../core/error.ts';
import type { Environment } from '../core/workspace.ts';

export interface BucketOptions {
  bucket: string;
  /** The S3 service's URL. Default: `AWS_ENDPOINT_URL_S3`, `AWS_ENDPOINT_URL`, or Amazon's for the region. */
  endpoint?: string;
  /** Default: `AWS_REGION`, `AWS_DEFAULT_REGION`, or us-east-1. */
  region?: string;
  /** A folder within the bucket. */
  prefix?: string;
}

export interface BucketRequest {
  method: 'GET' | 'HEAD' | 'PUT';
  /** Absent for the bucket itself. */
  key?: string;
  headers?: Record<string, string>;
  /** Called again for each attempt. */
  body?(): AsyncIterable<Buffer>;
}

const ATTEMPTS = 4;
const FIRST_PAUSE_MS = 100;
/** Nx waits for our answer, so a service that asks for a longer pause is not tried again. */
const LONGEST_PAUSE_MS = 30_000;
const SILENCE_MS = 60_000;
const MOST_UPLOADS = 32;
// 409 is S3's answer while another conditional write of the same key is under way.
const PASSING_TROUBLE = [409, 429, 500, 502, 503, 504];

/** Signed requests to one S3 bucket. It uses `node:http`, since `fetch` holds a streamed upload in memory. */
export class Bucket {
  readonly url: string;
  readonly #prefix: string;
  readonly #signing: { accessKeyId: string; secretAccessKey: string; sessionToken?: string; region: string };
  readonly #client: typeof http | typeof https;
  /** Apart, so that a burst of uploads does not hold up reads. */
  readonly #agents: { uploads: http.Agent; others: http.Agent };

  constructor(options: BucketOptions, env: Environment) {
    const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = env;
    if (!accessKeyId || !secretAccessKey)
      throw new VerigraphError('An S3 store needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.');
    const region = options.region || env.AWS_REGION || env.AWS_DEFAULT_REGION || 'us-east-1';
    this.#signing = { accessKeyId, secretAccessKey, sessionToken: env.AWS_SESSION_TOKEN || undefined, region };
    this.url = bucketUrl(options.bucket, region, options.endpoint || env.AWS_ENDPOINT_URL_S3 || env.AWS_ENDPOINT_URL);
    const folders = (options.prefix ?? '').split('/').filter(Boolean);
    if (folders.includes('..')) throw new VerigraphError('The S3 prefix cannot hold "..".');
    this.#prefix = folders.map((name) => `${encodeURIComponent(name)}/`).join('');
    this.#client = this.url.startsWith('https:') ? https : http;
    this.#agents = {
      uploads: new this.#client.Agent({ keepAlive: true, maxSockets: MOST_UPLOADS }),
      others: new this.#client.Agent({ keepAlive: true }),
    };
  }

  /** Tries again after a lost connection or a busy answer. The caller must consume the response. */
  async send(request: BucketRequest): Promise<IncomingMessage> {
    for (let attempt = 1; ; attempt += 1) {
      let waitMs = FIRST_PAUSE_MS * 2 ** (attempt - 1);
      try {
        const response = await this.#sendOnce(request);
        if (attempt === ATTEMPTS || !PASSING_TROUBLE.includes(response.statusCode ?? 0)) return response;
        waitMs = Math.max(waitMs, retryAfterMs(response.headers['retry-after']));
        if (waitMs > LONGEST_PAUSE_MS) return response;
        response.resume();
      } catch (error) {
        if (attempt === ATTEMPTS)
          throw new VerigraphError(`${this.url} cannot be reached (${errorCodeOf(error) ?? messageOf(error)}).`, {
            advice: 'Check --s3-endpoint and --s3-region, and that this machine can reach the service.',
          });
      }
      await pause(waitMs);
    }
  }

  close(): void {
    for (const agent of Object.values(this.#agents)) agent.destroy();
  }

  async #sendOnce({ method, key, headers, body }: BucketRequest): Promise<IncomingMessage> {
    const url = key === undefined ? this.url : `${this.url}/${this.#prefix}${key}`;
    const signed = await new AwsV4Signer({ ...this.#signing, service: 's3', method, url, headers }).sign();
    const agent = body ? this.#agents.uploads : this.#agents.others;
    return new Promise((resolve, reject) => {
      const options = { method, headers: Object.fromEntries(signed.headers), agent, timeout: SILENCE_MS };
      const request = this.#client.request(signed.url, options, resolve);
      request.on('error', reject).on('timeout', () => request.destroy(new Error('no answer')));
      if (body) pipeline(Readable.from(body()), request).catch(reject);
      else request.end();
    });
  }
}

/** The header gives either seconds or a date. */
export function retryAfterMs(header = '', now = Date.now()): number {
  return /^\d+$/.test(header) ? Number(header) * 1000 : Math.max(Date.parse(header) - now || 0, 0);
}

function bucketUrl(bucket: string, region: string, endpoint: string | undefined): string {
  if (!/^[A-Za-z0-9][\w.-]*$/.test(bucket)) {
    throw new VerigraphError("The S3 bucket's name is not valid.", {
      advice: 'Give the name alone. The address goes in --s3-endpoint, and a folder in --s3-prefix.',
    });
  }
  if (!/^[\w-]+$/.test(region)) throw new VerigraphError(`"${region}" is not the name of a region.`);
  if (!endpoint) {
    // Amazon's certificate does not cover a host name made from a bucket with a dot.
    const host = `s3.${region}.amazonaws.com`;
    return bucket.includes('.') ? `https://${host}/${bucket}` : `https://${bucket}.${host}`;
  }
  const url = URL.canParse(endpoint) ? new URL(endpoint) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol))
    throw new VerigraphError('The S3 endpoint is not a URL that starts with https:// or http://.');
  return [url.origin, ...url.pathname.split('/').filter(Boolean), bucket].join('/');
}
