import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { wires, type ToolCall } from './mock-model-wires';

/**
 * A model on loopback that makes the scripted calls, one a turn, and then ends the conversation.
 * An undefined step ends one early, which is how a subagent returns.
 */
export async function startMockModel(script: readonly (ToolCall | undefined)[]) {
  const results = new Map<string, string>();
  let turns = 0;
  let serial = 0;
  const requests: unknown[] = [];

  const server = createServer(async (request, response) => {
    const path = request.url?.split('?')[0] ?? '';
    const wire = wires.find((candidate) => candidate.path.test(path));
    if (!wire || request.method !== 'POST') return void response.writeHead(404).end();

    const body = (await json(request)) as { tools?: unknown[]; input?: { type?: string }[] };
    for (const [id, output] of wire.results(body as object)) {
      if (typeof id !== 'string' || output === undefined || results.has(id)) continue;
      results.set(id, typeof output === 'string' ? output : JSON.stringify(output));
    }
    // Agents also ask the model for titles and summaries, and offer it no tools then.
    const offersTools = body.tools?.length || body.input?.some((item) => item.type === 'additional_tools');
    if (offersTools) requests.push(body);
    const call = offersTools ? script[turns++] : undefined;
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(wire.stream(call && { ...call, id: `call_${turns - 1}` }, ++serial));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** What the agent told the model of each step, in the script's order. */
    results: () => script.map((_, index) => results.get(`call_${index}`) ?? ''),
    /** The request that each step answered, and then the one that ended the conversation. */
    requests,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
