import { readFileSync } from 'node:fs';
import { withoutCacheCredentials } from '../../../core/secrets.ts';
import { isFile } from '../../../repo/files/disk.ts';
import { isUntrusted } from '../../../runtime/sandbox/mode.ts';
import type { Environment } from '../../../core/workspace.ts';
import type { Gate } from './settings.ts';

/** These change what a gate does, so they are inputs of every gate. */
export const BEHAVIOUR_VARIABLES = [
  'CI',
  'CGO_ENABLED',
  'GOFLAGS',
  'NODE_OPTIONS',
  'PYTEST_ADDOPTS',
  'PYTHONPATH',
  'RUSTFLAGS',
  'RUSTUP_TOOLCHAIN',
];

/** These say where tools and their caches are, and differ between machines that should share results. */
const LOCATIONS = `PATH HOME USER LOGNAME SHELL TMPDIR LANG LC_ALL XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME
  LD_LIBRARY_PATH SSL_CERT_FILE NODE_EXTRA_CA_CERTS NVM_DIR VOLTA_HOME PNPM_HOME COREPACK_HOME ASDF_DIR ASDF_DATA_DIR
  MISE_DATA_DIR VIRTUAL_ENV CONDA_PREFIX PYENV_ROOT PYENV_VERSION UV_CACHE_DIR GOROOT GOPATH GOCACHE GOMODCACHE
  JAVA_HOME CARGO_HOME RUSTUP_HOME`.split(/\s+/);

/** These lead a tool back to the real CI job, or tell it that it is another run's child. */
const OF_THE_OUTER_RUN =
  /^(?:GITHUB_(?:ENV|OUTPUT|PATH|STATE|STEP_SUMMARY)$|NX_|VITEST|npm_(?!config_)|npm_config_local_prefix$|INIT_CWD$|NODE_TEST_CONTEXT$|FORCE_COLOR$)/;

/** `folder` is the project's, as the gate sees it. */
export function gateEnvironment(gate: Gate, env: Environment, folder: string): Environment {
  const asked = isUntrusted(env) ? [] : gate.adHoc ? Object.keys(withoutCacheCredentials(env)) : gate.env;
  const names = [...LOCATIONS, ...BEHAVIOUR_VARIABLES, ...asked].filter((name) => !OF_THE_OUTER_RUN.test(name));
  return {
    ...Object.fromEntries(names.flatMap((name) => (env[name] === undefined ? [] : [[name, env[name]]]))),
    NO_COLOR: '1',
    // Nx's daemon watches the real repository, and a planted fault's result does not belong in a shared cache.
    NX_DAEMON: 'false',
    NX_NO_CLOUD: 'true',
    // An editable install may load the real repository's modules, and must leave nothing beside them.
    PYTHONDONTWRITEBYTECODE: '1',
    // A build of a planted fault must not end up in a target folder that the real repository uses too.
    ...(sharesCargoOutput(env) && { CARGO_TARGET_DIR: `${folder}/target` }),
  };
}

function sharesCargoOutput(env: Environment): boolean {
  const settings = `${env.CARGO_HOME ?? `${env.HOME}/.cargo`}/config.toml`;
  if (env.CARGO_TARGET_DIR ?? env.CARGO_BUILD_TARGET_DIR) return true;
  return isFile(settings) && /^\s*(?:build\.)?target-dir\s*=/m.test(readFileSync(settings, 'utf8'));
}
