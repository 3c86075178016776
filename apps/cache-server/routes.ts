import type { IncomingMessage } from 'node:http';
import { isHash, type CacheStore, type Entry } from '../../libs/cache/store.ts';
import type { Role, RoleOf } from '../../libs/cache/tokens.ts';
import { errorCodeOf, messageOf } from '../../libs/core/error.ts';

export interface Service {
  store: CacheStore;
  roleOf: RoleOf;
  maxEntryBytes: number;
}

export interface Answer {
  status: number;
  body: string | Entry;
  headers?: Record<string, string>;
  /** For the log, which never repeats a URL or a header: either could hold a token. */
  subject?: string;
  cause?: string;
}

const ENTRY_PATH = '/v1/cache/';
const EXISTS = { status: 409, body: 'This hash is stored already, and an entry is never replaced.' };

/** Ends an upload that the client got wrong. */
class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Nx's protocol for a self-hosted cache, and a health route. Never rejects. */
export async function answer(request: IncomingMessage, service: Service): Promise<Answer> {
  // Nx appends its path to the configured URL as it is, so a URL that ends in a slash doubles the slash.
  const [path = ''] = (request.url ?? '').replace(/^\/+/, '/').split('?');
  if (path === '/health') return health(service.store);
  if (!path.startsWith(ENTRY_PATH)) return { status: 404, body: `The routes are ${ENTRY_PATH}<hash> and /health.` };
  const role = service.roleOf(request.headers.authorization);
  if (!role)
    return { status: 401, body: 'The cache token is missing or wrong.', headers: { 'www-authenticate': 'Bearer' } };
  const hash = path.slice(ENTRY_PATH.length);
  if (!isHash(hash)) return { status: 400, body: 'A hash is 1 to 64 characters from 0-9 and a-f.' };
  return { ...(await onEntry(request, role, hash, service).catch(failure)), subject: `${hash} ${role}` };
}

function health(store: CacheStore): Promise<Answer> {
  return store.check().then(
    () => ({ status: 200, body: 'ok', subject: 'health' }),
    (error: unknown) => ({
      status: 503,
      body: 'The store cannot be used.',
      subject: 'health',
      cause: messageOf(error),
    }),
  );
}

async function onEntry(request: IncomingMessage, role: Role, hash: string, service: Service): Promise<Answer> {
  const { store, maxEntryBytes } = service;
  if (request.method === 'GET' || request.method === 'HEAD') {
    const entry = await store.read(hash);
    return entry ? { status: 200, body: entry } : { status: 404, body: 'No entry has this hash.' };
  }
  if (request.method !== 'PUT') return { status: 405, body: 'Use GET or PUT.', headers: { allow: 'GET, HEAD, PUT' } };
  if (role !== 'writer') return { status: 403, body: 'This token may only read.' };
  if (await store.has(hash)) return EXISTS;
  // Nx takes any other status of success for a failure.
  return (await store.write(hash, wholeBody(request, maxEntryBytes))) === 'stored'
    ? { status: 200, body: 'Stored.' }
    : EXISTS;
}

/** The request's body. It throws before its end unless the body is complete, and neither empty nor too large. */
async function* wholeBody(request: IncomingMessage, maxBytes: number): AsyncIterable<Buffer> {
  const tooLarge = new Refusal(413, `An entry may hold at most ${maxBytes} bytes: see --max-entry-size.`);
  if (Number(request.headers['content-length']) > maxBytes) throw tooLarge;
  let size = 0;
  try {
    // The connection must outlive a refusal, or the client would never hear it.
    for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > maxBytes) break;
      yield chunk;
    }
  } catch {
    throw new Refusal(400, 'The upload was cut short.');
  }
  if (size > maxBytes) throw tooLarge;
  if (size === 0) throw new Refusal(400, 'An entry cannot be empty.');
}

function failure(error: unknown): Answer {
  const cause = messageOf(error);
  if (error instanceof Refusal) return { status: error.status, body: cause, cause };
  if (['ENOSPC', 'EDQUOT', 'EFBIG'].includes(errorCodeOf(error) ?? ''))
    return { status: 507, body: "The cache server's disk is full.", cause };
  return { status: 500, body: "The store failed: see the cache server's log.", cause };
}
