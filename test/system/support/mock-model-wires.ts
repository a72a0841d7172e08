/** A tool call in the agent's own vocabulary. A string as `input` makes it a freeform tool's call. */
export interface ToolCall {
  readonly name: string;
  readonly input: object | string;
  readonly namespace?: string;
}

export type Turn = (ToolCall & { readonly id: string }) | undefined;

interface ModelRequest {
  readonly messages?: { role: string; tool_call_id?: string; content: string | Record<string, unknown>[] }[];
  readonly input?: { call_id?: string; output?: unknown }[];
  readonly contents?: { parts: { functionResponse?: { id: string; response: unknown } }[] }[];
}

/** One vendor's streaming API. An undefined turn is the closing text. */
interface Wire {
  readonly path: RegExp;
  results(request: ModelRequest): [id: unknown, output: unknown][];
  stream(turn: Turn, serial: number): string;
}

const closingText = 'Done.';
const data = (event: object) => `data: ${JSON.stringify(event)}\n\n`;
const typed = (type: string, event: object = {}) => `event: ${type}\n${data({ type, ...event })}`;

const messages: Wire = {
  path: /\/v1\/messages$/,
  results: ({ messages = [] }) =>
    messages
      .flatMap(({ content }) => (Array.isArray(content) ? content : []))
      .map((block) => [block.tool_use_id, block.content]),
  stream(turn, serial) {
    const usage = { input_tokens: 10, output_tokens: 10 };
    const message = { id: `msg_${serial}`, type: 'message', role: 'assistant', model: 'mock', content: [] };
    const block = turn
      ? { type: 'tool_use', id: turn.id, name: turn.name, input: {} }
      : { type: 'text', text: '' };
    const delta = turn
      ? { type: 'input_json_delta', partial_json: JSON.stringify(turn.input) }
      : { type: 'text_delta', text: closingText };
    return [
      typed('message_start', { message: { ...message, usage } }),
      typed('content_block_start', { index: 0, content_block: block }),
      typed('content_block_delta', { index: 0, delta }),
      typed('content_block_stop', { index: 0 }),
      typed('message_delta', { delta: { stop_reason: turn ? 'tool_use' : 'end_turn' }, usage }),
      typed('message_stop'),
    ].join('');
  },
};

const chatCompletions: Wire = {
  path: /\/chat\/completions$/,
  results: ({ messages = [] }) => messages.map((message) => [message.tool_call_id, message.content]),
  stream(turn, serial) {
    const chunk = (choice: object) =>
      data({ id: `chat_${serial}`, object: 'chat.completion.chunk', choices: [{ index: 0, ...choice }] });
    const call = turn && { name: turn.name, arguments: JSON.stringify(turn.input) };
    const delta = turn
      ? { tool_calls: [{ index: 0, id: turn.id, type: 'function', function: call }] }
      : { content: closingText };
    return [
      chunk({ delta: { role: 'assistant', ...delta } }),
      chunk({ delta: {}, finish_reason: turn ? 'tool_calls' : 'stop' }),
      'data: [DONE]\n\n',
    ].join('');
  },
};

function responseItem(turn: Turn) {
  if (!turn) {
    const content = [{ type: 'output_text', text: closingText, annotations: [] }];
    return { type: 'message', role: 'assistant', content };
  }
  const { id, input, ...tool } = turn;
  return typeof input === 'string'
    ? { type: 'custom_tool_call', call_id: id, ...tool, input }
    : { type: 'function_call', call_id: id, ...tool, arguments: JSON.stringify(input) };
}

const responses: Wire = {
  path: /\/responses$/,
  results: ({ input = [] }) => input.map((item) => [item.call_id, item.output]),
  stream(turn, serial) {
    const id = `resp_${serial}`;
    const item = { id: `item_${serial}`, status: 'completed', ...responseItem(turn) };
    const usage = { input_tokens: 10, output_tokens: 10, total_tokens: 20 };
    return [
      typed('response.created', { response: { id, output: [] } }),
      typed('response.output_item.added', { output_index: 0, item }),
      typed('response.output_item.done', { output_index: 0, item }),
      typed('response.completed', { response: { id, status: 'completed', output: [item], usage } }),
    ].join('');
  },
};

const generateContent: Wire = {
  path: /:streamGenerateContent$/,
  results: ({ contents = [] }) =>
    contents
      .flatMap(({ parts }) => parts)
      .map(({ functionResponse: result }) => [result?.id.split('__').at(-1), result?.response]),
  stream(turn) {
    const part = turn
      ? { functionCall: { id: turn.id, name: turn.name, args: turn.input } }
      : { text: closingText };
    return data({ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] });
  },
};

export const wires = [messages, chatCompletions, responses, generateContent];
