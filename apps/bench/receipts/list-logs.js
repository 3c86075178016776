// Rewrites the lists of logs in public-logs.json from mirrors of its repositories: node list-logs.js MIRRORS
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const REFERENCES = join(import.meta.dirname, 'public-logs.json');

/** Each checkpoint holds a session's log up to that moment, so the longest copy of each session is the one to keep. */
function logsIn(mirror) {
  const git = (...args) =>
    execFileSync('git', ['--git-dir', mirror, ...args], { encoding: 'utf8', maxBuffer: Infinity });
  const refs = git('for-each-ref', '--format=%(refname)').match(/.*entire\/checkpoints\/(?!v2).*/g) ?? [];
  const longest = new Map();
  for (const ref of refs) {
    const entries = [...git('ls-tree', '-r', '-l', ref).matchAll(/blob (\w+) +(\d+)\t(.*)/g)];
    const blobs = new Map(entries.map(([, blob, , path]) => [path, blob]));
    for (const [, blob, size, path] of entries.filter((entry) => entry[3].endsWith('full.jsonl'))) {
      const metadata = blobs.get(path.replace('full.jsonl', 'metadata.json'));
      const session = metadata ? JSON.parse(git('cat-file', 'blob', metadata)).session_id : blob;
      if (Number(size) > (longest.get(session)?.size ?? 0)) longest.set(session, { blob, size: Number(size) });
    }
  }
  return [...new Set([...longest.values()].map(({ blob }) => blob.slice(0, 10)))].sort();
}

const references = JSON.parse(readFileSync(REFERENCES, 'utf8'));
for (const entry of references) entry.logs = logsIn(join(process.argv[2], `${entry.repository}.git`)).join(' ');
writeFileSync(REFERENCES, `${JSON.stringify(references, null, 2)}\n`);
