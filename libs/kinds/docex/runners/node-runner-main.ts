// Runs inside the examples' sandbox. Loaded with --require, it prepares Node for one example. Started as a program,
// it also runs the examples that share a process, one at a time, as the document's shell asks for them.
import { closeSync, copyFileSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import Module from 'node:module';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Compiler } from './compile.ts';
import { nodeProbe } from './node-probe.ts';
import { RUNNER_SETTINGS, type CompileSettings, type RunnerSettings } from './runner-settings.ts';

const POLL_MS = 20;
/** A server that listens, and the output streams, are not work that a fence must finish. */
const IDLE_RESOURCE = /Server|^PipeWrap$|^TTYWrap$/;

const settings = JSON.parse(readFileSync(join(__dirname, RUNNER_SETTINGS), 'utf8')) as RunnerSettings;
Object.defineProperty(globalThis, '__docex', { value: nodeProbe(settings.token) });
if (settings.compile) allowTypeScript(settings.compile);
if (require.main === module) void serve(...(process.argv.slice(2) as [string, string]));

function allowTypeScript(compile: CompileSettings): void {
  process.setSourceMapsEnabled(true);
  Module.register(pathToFileURL(join(__dirname, 'node-hooks.mjs')), { data: compile });
  const compiler = new Compiler(compile);
  for (const extension of ['.ts', '.cts', '.tsx', '.jsx']) {
    // Node 20 has no other way to compile a file for `require`.
    require.extensions[extension] = (loaded, file) =>
      (loaded as unknown as { _compile(code: string, file: string): void })._compile(compiler.commonJs(file), file);
  }
}

/** `channel` names two FIFOs: block numbers come from `.requests`, and each block's exit code goes to `.replies`. */
async function serve(channel: string, first: string): Promise<void> {
  const folder = process.cwd();
  let fail = (): void => undefined;
  process.on('uncaughtException', (error) => {
    // An example's own handler decides, as it would in a process of its own.
    if (process.listenerCount('uncaughtException') > 1) return;
    console.error(error);
    fail();
  });
  for (let id = first; ; id = (await readFile(`${channel}.requests`, 'utf8')).trim()) {
    const block = settings.blocks[id];
    if (!block) return;
    const file = join(folder, `.${basename(block.file)}`);
    const removeFile = (): void => rmSync(file, { force: true });
    sendOutputTo(block.fifo);
    copyFileSync(block.file, file);
    process.argv = [process.execPath, file];
    process.exitCode = undefined;
    process.once('exit', removeFile);
    const exitCode = await new Promise<number>((resolve) => {
      fail = () => resolve(1);
      run(file, resolve);
    });
    fail = () => undefined;
    if (block.isLast) process.exit(exitCode);
    process.off('exit', removeFile);
    removeFile();
    writeFileSync(`${channel}.replies`, `${exitCode}\n`);
  }
}

/** A block has ended when its code has run and it waits for nothing more, except perhaps for clients. */
function run(file: string, end: (exitCode: number) => void): void {
  let hasRun = false;
  const finish = (exitCode = Number(process.exitCode ?? 0)): void => {
    clearInterval(poll);
    process.off('beforeExit', whenIdle);
    end(exitCode);
  };
  // Node exits with 13 when a top-level `await` never ends.
  const whenIdle = (): void => void setImmediate(() => finish(hasRun ? undefined : 13));
  const poll = setInterval(() => {
    if (hasRun && process.getActiveResourcesInfo().every((name) => IDLE_RESOURCE.test(name))) finish();
  }, POLL_MS).unref();
  process.once('beforeExit', whenIdle);
  import(pathToFileURL(file).href).then(
    () => (hasRun = true),
    (error: unknown) => {
      console.error(error);
      finish(1);
    },
  );
}

/** Node has no `dup2`, but a new descriptor is always the lowest free one. Child processes then follow too. */
function sendOutputTo(fifo: string): void {
  for (const descriptor of [1, 2]) {
    closeSync(descriptor);
    if (openSync(fifo, 'w') !== descriptor) process.exit(1);
  }
}
