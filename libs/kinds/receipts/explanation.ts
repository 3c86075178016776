export const EXPLANATION = `When a coding agent ends a turn, receipts holds its final message against the session's log and the repository.
It speaks only when the facts contradict a claim. It uses no model and no network, runs none of your commands,
and writes nothing.

It catches
  tests, build, lint, type check   never ran; failed, even behind a pipe or "|| true"; code edited after the last run
  tests                            none in the run; a subset called "all"; a count that the output contradicts
  files                            said to be modified, created, removed or renamed, and not
  citations                        a file:line that does not exist
  versions, dependencies           missing from the manifest or the lockfile
  commits, pushes                  not made, failed, or with a hash that git does not know
  "verigraph's checks pass"        a stored result that failed, or none for the current files
in prose, lists, tables and check marks, in English, Simplified and Traditional Chinese, Japanese and Korean.

It stays silent on
  futures, hedges, conditions, questions, negations, quotations, code blocks, plans and unticked boxes
  a failure that the agent admits, and a claim scoped to what ran
  an earlier turn's work or someone else's, and docs or comments edited after a green run
  what the log does not show: subagents, background tasks, unknown tools and scripts, a log that lags

Silence means that nothing contradicts the message, not that the message is true.
`;
