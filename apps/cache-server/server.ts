import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pipeline } from 'node:stream/promises';
import type { Entry } from '../../libs/cache/store.ts';
import { VerigraphError, briefCauseOf, messageOf } from '../../libs/core/error.ts';
import { answer, type Service } from './routes.ts';

export interface CacheServer {
  /** The value for `NX_SELF_HOSTED_REMOTE_CACHE_SERVER`. */
  url: string;
  /** Stops listening, and gives the requests under way ten seconds to end. */
  close(): Promise<void>;
}

export interface Listener {
  host: string;
  port: number;
  log(line: string): void;
}

// Nx sends all its uploads at once.
const BACKLOG = 4096;
const SILENCE_MS = 120_000;
const GRACE_MS = 10_000;
const DISCARD_SLACK_BYTES = 64 * 1024 * 1024;

export async function listen(service: Service, { host, port, log }: Listener): Promise<CacheServer> {
  // A large upload on a slow line may take any time, so long as it keeps moving.
  const timeouts = { requestTimeout: 0, headersTimeout: SILENCE_MS, keepAliveTimeout: SILENCE_MS };
  const server = createServer(timeouts, (request, response) => void serve(request, response, service, log));
  server.setTimeout(SILENCE_MS);
  try {
    await once(server.listen({ host, port, backlog: BACKLOG }), 'listening');
  } catch (error) {
    throw new VerigraphError(`Cannot listen on ${host}, port ${port} (${briefCauseOf(error)}).`, {
      advice: 'Choose another --host or --port. --port 0 picks a free port.',
    });
  }
  server.on('error', (error) => log(`${new Date().toISOString()} ${messageOf(error)}`));
  const { address, family, port: bound } = server.address() as AddressInfo;
  return {
    url: `http://${family === 'IPv6' ? `[${address}]` : address}:${bound}`,
    close: () => stop(server).finally(() => service.store.close?.()),
  };
}

async function serve(
  request: IncomingMessage,
  response: ServerResponse,
  service: Service,
  log: Listener['log'],
): Promise<void> {
  const started = performance.now();
  const { status, body, headers, subject = '-', cause } = await answer(request, service);
  response.statusCode = status;
  for (const [name, value] of Object.entries(headers ?? {})) response.setHeader(name, value);
  let trouble = cause;
  if (typeof body === 'string') sendText(request, response, body, service.maxEntryBytes + DISCARD_SLACK_BYTES);
  else trouble = await sendEntry(request, response, body);
  const took = `${Math.round(performance.now() - started)}ms`;
  log([new Date().toISOString(), request.method, status, subject, took, trouble].filter(Boolean).join(' '));
}

/** Answers at once, but reads on: closing on a client that is still sending would cost it the answer. */
function sendText(request: IncomingMessage, response: ServerResponse, text: string, mostDiscarded: number): void {
  // Nx needs a 401 in this type.
  response.setHeader('content-type', 'text/plain').setHeader('content-length', Buffer.byteLength(text) + 1);
  response.write(`${text}\n`);
  if (request.readableEnded) return void response.end();
  let discarded = 0;
  request.on('end', () => response.end());
  request.on('data', (chunk: Buffer) => {
    discarded += chunk.length;
    if (discarded > mostDiscarded) request.destroy();
  });
}

/** Gives the cause if the entry did not get through. Its declared length lets the client see that too. */
async function sendEntry(
  request: IncomingMessage,
  response: ServerResponse,
  entry: Entry,
): Promise<string | undefined> {
  response.setHeader('content-type', 'application/octet-stream').setHeader('content-length', entry.size);
  try {
    if (request.method === 'HEAD') response.end();
    else await pipeline(entry.body, response);
    return undefined;
  } catch (error) {
    return messageOf(error);
  } finally {
    entry.body.destroy();
  }
}

async function stop(server: Server): Promise<void> {
  const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
  const idle = setInterval(() => server.closeIdleConnections(), 50);
  await new Promise((resolve) => server.close(resolve));
  clearTimeout(deadline);
  clearInterval(idle);
}
