import { once } from 'node:events';
import { request } from 'node:http';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { serveCache } from '../../api/cache.ts';
import { verigraph } from '../support/cli.ts';
import { folder } from '../../../libs/test-support/folder.ts';

export const WRITER = 'token-that-writes';
export const READER = 'token-that-reads';
export const TOKENS = { VERIGRAPH_CACHE_WRITE_TOKEN: WRITER, VERIGRAPH_CACHE_READ_TOKEN: READER };

const bearer = (token) => ({ authorization: `Bearer ${token}` });

/** Speaks to a cache as Nx does. */
function clientOf(url) {
  const at = (hash) => `${url}/v1/cache/${hash}`;
  return {
    url,
    async put(hash, body, token = WRITER) {
      const response = await fetch(at(hash), { method: 'PUT', headers: bearer(token), body, duplex: 'half' });
      await response.arrayBuffer();
      return response.status;
    },
    /** The entry's bytes, or the status when there are none. */
    async get(hash, token = READER) {
      const response = await fetch(at(hash), { headers: bearer(token) });
      const body = Buffer.from(await response.arrayBuffer());
      return response.status === 200 ? body : response.status;
    },
    /** Sends the first half of an upload and keeps the connection open. */
    async startUpload(hash, body) {
      const upload = request(at(hash), {
        method: 'PUT',
        headers: { ...bearer(WRITER), 'content-length': body.length },
      });
      upload.on('error', () => undefined);
      onTestFinished(() => void upload.destroy());
      await new Promise((resolve) => upload.write(body.subarray(0, body.length / 2), resolve));
      const finish = async () => {
        const [response] = await once(upload.end(body.subarray(body.length / 2)), 'response');
        return response.resume().statusCode;
      };
      return { finish, cut: () => upload.destroy() };
    },
  };
}

/** A server in this process, stopped when the test ends. */
export async function cacheInProcess({ env = {}, ...options } = {}) {
  const log = [];
  const dir = options.s3 ? undefined : (options.dir ?? folder().root);
  const server = await serveCache({
    port: 0,
    ...options,
    dir,
    env: { ...TOKENS, ...env },
    log: (line) => log.push(line),
  });
  onTestFinished(() => server.close());
  return { ...clientOf(server.url), log, dir };
}

/** The command, ended when the test ends. */
export function cacheCommand(dir, flags = []) {
  return whenReady(verigraph(dir, ['cache', 'serve', '--port', '0', '--dir', '.', ...flags], { env: TOKENS }));
}

export async function whenReady(child) {
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await child;
  });
  const ended = child.then(({ stderr }) => Promise.reject(new Error(`The server ended: ${stderr}`)));
  const [url] = await Promise.race([once(createInterface(child.stdout), 'line'), ended]);
  return { ...clientOf(url), child };
}

/** Bytes that differ for each seed. */
export function bytes(seed, size = 2048) {
  return Buffer.alloc(size, `<${seed}>`);
}
