import { execaSync } from 'execa';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { memoised } from '../../core/collections.ts';
import { briefCauseOf } from '../../core/error.ts';
import type { Environment } from '../../core/workspace.ts';
import { findProgram } from '../process/find-program.ts';
import { bubblewrap, explainBubblewrapFailure } from './bubblewrap.ts';
import { sandboxExec } from './sandbox-exec.ts';
import type { Sandbox, Unavailable } from './sandbox.ts';

export type Detection =
  { sandbox: Sandbox; unavailable?: undefined } | { sandbox?: undefined; unavailable: Unavailable };

const SYSTEMS: Partial<Record<NodeJS.Platform, System>> = {
  linux: {
    program: 'bwrap',
    open: bubblewrap,
    missing: {
      cause: 'bubblewrap (bwrap) is not installed',
      remedy: 'Install bubblewrap, for example with `sudo apt-get install bubblewrap`.',
    },
    explain: explainBubblewrapFailure,
  },
  darwin: {
    program: 'sandbox-exec',
    open: sandboxExec,
    missing: { cause: 'sandbox-exec is not on PATH', remedy: 'Add /usr/bin, where macOS keeps it, to PATH.' },
    explain: (complaint) => ({
      cause: `sandbox-exec cannot start (${complaint})`,
      remedy: "It cannot start inside another sandbox, such as a coding agent's. Run verigraph outside that one.",
    }),
  },
};

interface System {
  program: string;
  open(program: string): Sandbox;
  missing: Unavailable;
  explain(complaint: string): Unavailable;
}

// Tries one write and one read that must be blocked, and then reports through the one folder that is writable.
const TRIAL = '(: >../written); read -r seen <../hidden/file; echo "ran$seen" >report';
const TRIAL_TIMEOUT_MS = 60_000;

const detections = new Map<string, Detection>();

/** This machine's sandbox. It counts only after it has blocked a harmless write and a harmless read. */
export function detectSandbox(env: Environment, platform = process.platform): Detection {
  return memoised(detections, `${platform} ${env.PATH}`, () => {
    const system = SYSTEMS[platform];
    if (!system) {
      return {
        unavailable: { cause: `verigraph has no sandbox for ${platform}`, remedy: 'Use Linux, WSL 2 or macOS.' },
      };
    }
    const program = findProgram(system.program, env.PATH);
    if (!program) return { unavailable: system.missing };
    const sandbox = system.open(program);
    const unavailable = tryOut(sandbox, system);
    return unavailable ? { unavailable } : { sandbox };
  });
}

function tryOut(sandbox: Sandbox, system: System): Unavailable | undefined {
  let folder: string | undefined;
  try {
    folder = mkdtempSync(join(realpathSync(tmpdir()), 'verigraph-trial-'));
    const [hidden, cwd] = [join(folder, 'hidden'), join(folder, 'work')];
    for (const path of [hidden, cwd]) mkdirSync(path);
    writeFileSync(join(hidden, 'file'), ' and read it\n');
    const view = { cwd, network: false, hidden: [hidden], writable: [{ source: cwd }] };
    const [program, ...args] = sandbox.confine(view, ['/bin/sh', '-c', TRIAL]);
    const trial = execaSync(program, args, { cwd, reject: false, stdin: 'ignore', timeout: TRIAL_TIMEOUT_MS });
    const report = join(cwd, 'report');
    if (!existsSync(report)) return system.explain(trial.stderr || `exit code ${trial.exitCode ?? 'none'}`);
    if (!existsSync(join(folder, 'written')) && readFileSync(report, 'utf8') === 'ran\n') return undefined;
    return {
      cause: `${sandbox.name} started, but did not block a test write or a test read`,
      remedy: `Check that the ${system.program} on PATH is the real program.`,
    };
  } catch (error) {
    const cause = `${sandbox.name} could not be tried in the temporary folder (${briefCauseOf(error)})`;
    return { cause, remedy: 'Set TMPDIR to a folder that can be written.' };
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}
