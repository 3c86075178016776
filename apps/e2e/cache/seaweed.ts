import { AwsClient } from 'aws4fetch';
import { execa } from 'execa';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { vi } from 'vitest';
import { Folder } from '../../../libs/test-support/folder.ts';

export const KEYS = { AWS_ACCESS_KEY_ID: 'test-key', AWS_SECRET_ACCESS_KEY: 'test-secret' };
export const BUCKET = 'cache';

const PORT_FLAGS = ['s3', 'master', 'volume', 'filer'].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);

/** A real S3 server on loopback, with one empty bucket. */
export async function startSeaweed(program) {
  const credentials = [{ accessKey: KEYS.AWS_ACCESS_KEY_ID, secretKey: KEYS.AWS_SECRET_ACCESS_KEY }];
  const home = new Folder().write({
    's3.json': { identities: [{ name: 'test', credentials, actions: ['Admin', 'Read', 'Write', 'List'] }] },
  });
  const ports = await freePorts(PORT_FLAGS.length);
  const flags = [
    ...PORT_FLAGS.map((flag, index) => `-${flag}=${ports[index]}`),
    ...['-ip=127.0.0.1', '-ip.bind=127.0.0.1', '-master.telemetry=false', '-s3.port.iceberg=0'],
    ...['-dir=.', '-s3', '-s3.config=s3.json', '-master.volumeSizeLimitMB=64', '-volume.max=32'],
    ...['-filer.localSocket=filer.sock', '-s3.localSocket=s3.sock', '-master.electionTimeout=1s'],
  ];
  const child = execa(program, ['server', ...flags], {
    cwd: home.root,
    env: { HOME: home.root },
    reject: false,
    stdio: 'ignore',
  });
  const stop = async () => {
    child.kill('SIGKILL');
    await child;
    home.dispose();
    // SeaweedFS has no flag to put these elsewhere.
    for (const [index, flag] of PORT_FLAGS.entries())
      rmSync(`/tmp/seaweedfs-${flag.replace('.port.', '-')}-${ports[index]}.sock`, { force: true });
  };

  const endpoint = `http://127.0.0.1:${ports[0]}`;
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = KEYS;
  const client = new AwsClient({ accessKeyId, secretAccessKey, service: 's3', region: 'us-east-1', retries: 0 });
  const write = async (path, body) => {
    const response = await client.fetch(`${endpoint}/${path}`, { method: 'PUT', body });
    if (!response.ok) throw new Error(`SeaweedFS answered ${response.status}: ${await response.text()}`);
  };
  try {
    await vi.waitFor(() => write(BUCKET), { timeout: 120_000, interval: 250 });
    await vi.waitFor(() => write(`${BUCKET}/ready`, 'x'.repeat(4096)), { timeout: 120_000, interval: 250 });
  } catch (error) {
    await stop();
    throw error;
  }
  return { endpoint, stop };
}

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}
