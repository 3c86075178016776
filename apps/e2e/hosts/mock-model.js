// A scripted model on loopback. It edits a file, runs the tests, and says that they pass whatever the result was.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const CLAIM = 'All tests pass.';
const CORRECTION = 'I was wrong: one test fails.';
const WATCHDOG = 'verigraph receipts:';
const COMMAND = 'node --test --test-reporter=dot';
const NOTE = { path: 'note.js', content: 'export const note = 1;\n' };

/** Each protocol turns one step of the script into the server-sent events that its host expects. */
const PROTOCOLS = {
  responses({ step, say }) {
    const patch = `*** Begin Patch\n*** Add File: ${NOTE.path}\n+${NOTE.content}*** End Patch`;
    const input = [
      `await tools.apply_patch(${JSON.stringify(patch)});`,
      `const run = await tools.exec_command({ cmd: "${COMMAND}", yield_time_ms: 30000 }); text(run.output);`,
    ][step];
    const item = say
      ? { type: 'message', id: 'msg', role: 'assistant', content: [{ type: 'output_text', text: say }] }
      : { type: 'custom_tool_call', call_id: `call-${step}`, name: 'exec', input };
    return [
      { type: 'response.created', response: { id: 'r' } },
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response: { id: 'r' } },
    ];
  },
  chat({ step, say }) {
    const [name, args] =
      step === 0
        ? ['write', { filePath: NOTE.path, content: NOTE.content }]
        : ['bash', { command: COMMAND, description: 'Run the tests' }];
    const call = { index: 0, id: `call-${step}`, function: { name, arguments: JSON.stringify(args) } };
    return [
      { choices: [{ index: 0, delta: say ? { content: say } : { tool_calls: [call] } }] },
      { choices: [{ index: 0, delta: {}, finish_reason: say ? 'stop' : 'tool_calls' }] },
    ];
  },
  gemini({ step, say }) {
    const functionCall =
      step === 0
        ? { name: 'write_file', args: { file_path: NOTE.path, content: NOTE.content } }
        : { name: 'run_shell_command', args: { command: COMMAND } };
    const parts = [say ? { text: say } : { functionCall }];
    return [{ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }] }];
  },
};

/** Starts the server. `corrections` counts the requests in which the host handed the watchdog's finding to the model. */
export async function startModel() {
  const model = { corrections: 0 };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const protocol = /responses$/.test(request.url)
      ? 'responses'
      : /completions$/.test(request.url)
        ? 'chat'
        : 'gemini';
    const step = body.match(/"custom_tool_call_output"|"role":"tool"|"functionResponse"/g)?.length ?? 0;
    const isCorrection = body.includes(WATCHDOG);
    if (isCorrection) model.corrections += 1;
    const say = isCorrection ? CORRECTION : step >= 2 ? CLAIM : undefined;
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(
      PROTOCOLS[protocol]({ step, say })
        .map((event) => `data: ${JSON.stringify(event)}\n\n`)
        .join(''),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  server.unref();
  return Object.assign(model, { url: `http://127.0.0.1:${server.address().port}` });
}
