import { createHash, randomUUID } from 'node:crypto';
import { open, rm, type FileHandle } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { VerigraphError } from '../core/error.ts';
import type { Bucket, BucketRequest } from './bucket.ts';
import type { CacheStore, Entry } from './store.ts';

const CHUNK_BYTES = 256 * 1024;
const ADVICE: Record<number, string> = {
  301: 'The bucket is in another region: set --s3-region.',
  403: 'Check the keys and the region. The keys need s3:ListBucket, s3:GetObject and s3:PutObject.',
  404: 'Create the bucket first.',
};

/** One object for each entry, and no state of its own, so that several servers can share a bucket. */
export class S3Store implements CacheStore {
  /** The most that S3 takes in one request. */
  readonly capacity = 5 * 1024 ** 3;
  readonly #bucket: Bucket;
  #hasConditionalWrites = true;

  constructor(bucket: Bucket) {
    this.#bucket = bucket;
  }

  async has(hash: string): Promise<boolean> {
    const response = await this.#bucket.send({ method: 'HEAD', key: keyOf(hash) });
    return (await this.#statusOf(response, [200, 404])) === 200;
  }

  async read(hash: string): Promise<Entry | undefined> {
    const response = await this.#bucket.send({ method: 'GET', key: keyOf(hash) });
    const size = Number(response.headers['content-length']);
    if (response.statusCode === 200 && size > 0) return { size, body: response };
    await this.#statusOf(response, [404]);
    return undefined;
  }

  /** The bucket sees nothing until the whole body is here, and then refuses anything but those very bytes. */
  async write(hash: string, body: AsyncIterable<Buffer>): Promise<'stored' | 'exists'> {
    const spool = await namelessFile();
    try {
      const checksum = createHash('sha256');
      for await (const chunk of body) {
        checksum.update(chunk);
        await spool.appendFile(chunk);
      }
      const headers = {
        'content-length': String((await spool.stat()).size),
        'content-type': 'application/octet-stream',
        'x-amz-content-sha256': checksum.digest('hex'),
      };
      return await this.#put({ method: 'PUT', key: keyOf(hash), headers, body: () => chunksOf(spool) });
    } finally {
      await spool.close();
    }
  }

  async check(): Promise<void> {
    await this.#statusOf(await this.#bucket.send({ method: 'HEAD' }), [200]);
  }

  close(): void {
    this.#bucket.close();
  }

  /** Some services answer 501 to a conditional write. There, the server's own look before each write must do. */
  async #put(request: BucketRequest): Promise<'stored' | 'exists'> {
    if (this.#hasConditionalWrites) {
      const response = await this.#bucket.send({ ...request, headers: { ...request.headers, 'if-none-match': '*' } });
      const status = await this.#statusOf(response, [200, 412, 501]);
      if (status !== 501) return status === 200 ? 'stored' : 'exists';
      this.#hasConditionalWrites = false;
    }
    await this.#statusOf(await this.#bucket.send(request), [200]);
    return 'stored';
  }

  async #statusOf(response: IncomingMessage, expected: readonly number[]): Promise<number> {
    const { statusCode = 0 } = response;
    // Only the code: the rest of an error may repeat the access key.
    const code = /<Code>(\w{1,80})<\/Code>/.exec(await text(response).catch(() => ''))?.[1];
    if (expected.includes(statusCode)) return statusCode;
    throw new VerigraphError(`${this.#bucket.url} answered ${statusCode}${code ? ` (${code})` : ''}.`, {
      advice: ADVICE[statusCode],
    });
  }
}

function keyOf(hash: string): string {
  return `v1/${hash}`;
}

/** With its name gone, the file's space is freed however the server ends. */
async function namelessFile(): Promise<FileHandle> {
  const path = join(tmpdir(), `verigraph-upload-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  await rm(path);
  return file;
}

/** A read stream would close the file when an attempt fails, and leave nothing for the next one. */
async function* chunksOf(file: FileHandle): AsyncIterable<Buffer> {
  for (let position = 0; ;) {
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(CHUNK_BYTES), 0, CHUNK_BYTES, position);
    if (bytesRead === 0) return;
    position += bytesRead;
    yield buffer.subarray(0, bytesRead);
  }
}
