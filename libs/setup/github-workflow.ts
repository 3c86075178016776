import { shellQuote } from '../repo/shell/quote.ts';
import { OUT_FOLDER } from '../repo/files/paths.ts';
import type { Workspace } from '../core/workspace.ts';
import { repositoryFacts, type RepositoryFacts } from './repository-facts.ts';
import { ACTIONS, expression } from './github-actions.ts';
import { COMMENT_JOB, REPORTS_ARTIFACT } from './github-workflow-comment.ts';
import { commandsOf, installSteps } from './github-workflow-install.ts';

const REPORTS = `${OUT_FOLDER}/reports`;
const EVEN_AFTER_FAILURE = "!cancelled() && steps.install.outcome == 'success'";
const IS_PUSH = "github.event_name == 'push'";
const IS_PROPOSED = "github.event_name != 'push'";
const IS_FORK =
  "github.event_name == 'pull_request' && github.event.pull_request.head.repo.full_name != github.repository";

const CHECKOUT_STEP = `- uses: ${ACTIONS.checkout}
  with:
    # The comparison with the base branch needs the merge base.
    fetch-depth: 0
    persist-credentials: false`;

const SANDBOX_STEP = `- name: Install the sandbox and prove that it starts
  run: |
    sudo apt-get update
    sudo apt-get install --yes bubblewrap
    # Ubuntu forbids the namespaces that it needs.
    sudo sysctl --ignore --write kernel.apparmor_restrict_unprivileged_userns=0
    bwrap --unshare-all --die-with-parent --new-session --ro-bind / / --dev /dev --proc /proc true`;

const CACHE_ENVIRONMENT = `
    # Keep the write token in this environment and limit it to the default branch,
    # so that a pull request cannot get the token by editing this file.
    environment: ${expression(`${IS_PUSH} && vars.VERIGRAPH_CACHE_URL != '' && 'verigraph-cache' || ''`)}`;

/** A GitHub Actions workflow that fits the repository's package manager, its Nx and its default branch. */
export function githubWorkflow(workspace: Workspace): string {
  const facts = repositoryFacts(workspace);
  const { verigraph } = commandsOf(facts);
  const steps = [
    CHECKOUT_STEP,
    SANDBOX_STEP,
    ...installSteps(facts),
    ...checkSteps(facts),
    `- name: Refuse weakened tests and checks, and new debt in the baseline
  if: ${expression(`${EVEN_AFTER_FAILURE} && ${IS_PROPOSED}`)}
  run: ${verigraph} review --base "$BASE"`,
    ...reportSteps(verigraph),
  ];
  return `name: verigraph

on:
  push:
    branches: [${JSON.stringify(facts.defaultBranch.replace(/[+!\]]/g, '\\$&'))}]
  pull_request:
  merge_group:

permissions:
  contents: read

concurrency:
  group: verigraph-${expression('github.event.pull_request.number || github.sha')}
  cancel-in-progress: true

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 60${facts.nx ? CACHE_ENVIRONMENT : ''}
    env:
      BASE: ${expression("github.event.merge_group.base_sha || format('origin/{0}', github.base_ref)")}
      # A fork's examples run only in the sandbox, and get neither the network nor variables.
      VERIGRAPH_UNTRUSTED: ${expression(`${IS_FORK} && '1' || '0'`)}
    steps:
${steps.map((step) => step.replace(/^/gm, '      ')).join('\n\n')}

${COMMENT_JOB}`;
}

function checkSteps(facts: RepositoryFacts): string[] {
  const { nx, verigraph } = commandsOf(facts);
  if (!facts.nx) return [`- name: Run every check\n  run: ${verigraph} verify`];
  const target = `--targets=${shellQuote(facts.nx.verifyTarget)}`;
  return [
    `# Without the plugin, Nx would find nothing to run and call that a success.
- name: Count the checks
  run: |
    ${nx} show projects --projects=tag:verigraph --json | grep --only-matching '"verigraph:' | grep --count .`,
    `- name: Run every check
  if: ${IS_PUSH}
${cacheVariables('VERIGRAPH_CACHE_WRITE_TOKEN')}
  run: |
    ${nx} run-many ${target} --projects=tag:verigraph`,
    `- name: Run the checks that the change affects
  if: ${IS_PROPOSED}
${cacheVariables('VERIGRAPH_CACHE_READ_TOKEN')}
  run: |
    status=0
    ${nx} affected ${target} --base="$BASE" --head=HEAD --exclude='*,!tag:verigraph' || status=1
    # These read what a diff cannot show: a variable, the date, or a path that git or Nx ignores.
    unseen=tag:verigraph:always
    # A fork is refused variables, and must not fail over a document that it never touched.
    if [ "$VERIGRAPH_UNTRUSTED" = 1 ]; then unseen="$unseen,"'!tag:verigraph:variables'; fi
    ${nx} run-many ${target} --projects="$unseen" || status=1
    exit "$status"`,
  ];
}

function cacheVariables(secret: string): string {
  const isTrusted = "env.VERIGRAPH_UNTRUSTED == '0'";
  return `  env:
    # No token, no server: Nx stops at a 401.
    NX_SELF_HOSTED_REMOTE_CACHE_SERVER: ${expression(`${isTrusted} && secrets.${secret} != '' && vars.VERIGRAPH_CACHE_URL || ''`)}
    NX_SELF_HOSTED_REMOTE_CACHE_ACCESS_TOKEN: ${expression(`${isTrusted} && secrets.${secret} || ''`)}`;
}

function reportSteps(verigraph: string): string[] {
  const report = `${verigraph} report --exit-zero --format`;
  return [
    `- name: Write the reports
  if: ${expression(EVEN_AFTER_FAILURE)}
  run: |
    # A pull request is shown only the warnings that it added.
    change=()
    if [ "$GITHUB_EVENT_NAME" != push ]; then change=(--base "$BASE"); fi
    ${report} github "\${change[@]}"
    ${report} markdown "\${change[@]}" >> "$GITHUB_STEP_SUMMARY"
    ${report} comment "\${change[@]}" --out ${REPORTS}/comment.md
    ${report} html --out ${REPORTS}/report.html
    ${report} sarif --out ${REPORTS}/report.sarif
    ${report} junit --out ${REPORTS}/junit.xml`,
    `- name: Upload the reports
  if: ${expression(EVEN_AFTER_FAILURE)}
  uses: ${ACTIONS.uploadArtifact}
  with:
    name: ${REPORTS_ARTIFACT}
    path: ${REPORTS}
    include-hidden-files: true
    overwrite: true`,
  ];
}
