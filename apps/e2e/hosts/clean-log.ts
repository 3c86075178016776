/** The fields that a fixture keeps. The others hold the host's own prompts, its tool descriptions, or times and counts. */
const KEPT_FIELDS = new Set(
  `type payload item id call_id name input output role content text phase cwd cli_version command status exit_code
   aggregated_output changes last_agent_message sessionId kind toolCalls args result functionResponse response file_path
   $set info messages parts agent tool state metadata exit filePath path ignored`.split(/\s+/),
);
const HOST_TEXT = /^<(?:environment_context|session_context)>/;

/** A host's log as a fixture: without this machine's paths, and without the text that the host adds to a prompt. */
export function cleanLog(log, project) {
  const records = log
    .trim()
    .replaceAll(project, '/project')
    .split('\n')
    .map((line) => JSON.parse(line));
  const isHostText = (record) => {
    const { role, content } = record.payload ?? record;
    return role === 'developer' || record.type === 'world_state' || HOST_TEXT.test(content?.[0]?.text ?? '');
  };
  const keep = (key, value) => (/^\d*$/.test(key) || key.startsWith('/') || KEPT_FIELDS.has(key) ? value : undefined);
  return records
    .filter((record) => !isHostText(record))
    .map((record) => `${JSON.stringify(record, keep)}\n`)
    .join('');
}
