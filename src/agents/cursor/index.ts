import type { Adapter, Envelope } from '../adapter';
import { openClaudePayload } from '../claude-dialect';
import { homeOf, plainPath } from '../folders';
import { listAt, stringAt, unwrapJson, type Fields } from '../values';
import { settings } from './settings';
import { useCursorTool } from './tools';
import { transcript } from './transcript';

/** Cursor's narrower events repeat a call in shapes of their own. */
function toolOf(payload: Fields): Envelope['tool'] {
  const name = stringAt(payload, 'tool_name');
  const input = unwrapJson(payload.tool_input);
  switch (payload.hook_event_name) {
    case 'beforeShellExecution':
      return { name: 'Shell', input: { command: payload.command } };
    case 'beforeReadFile':
      return { name: 'Read', input: { file_path: payload.file_path } };
    case 'beforeMCPExecution':
      return { name: name && `MCP:${name}`, input };
    default:
      return { name, input };
  }
}

function open(payload: Fields): Envelope {
  const envelope = openClaudePayload(payload);
  const root = listAt(payload, 'workspace_roots').find((folder) => typeof folder === 'string');
  const projectFolder = root && plainPath(root);
  return {
    ...envelope,
    session: stringAt(payload, 'conversation_id') ?? envelope.session,
    // A window with no folder open has no roots, and its terminals start at home.
    cwd: envelope.cwd ?? projectFolder ?? ('workspace_roots' in payload ? homeOf(process.env) : undefined),
    projectFolder,
    tool: toolOf(payload),
    result: unwrapJson(payload.tool_output) ?? payload.error_message,
    failed: 'error_message' in payload,
  };
}

export const cursor: Adapter = {
  hook: {
    open,
    use: useCursorTool,
    reply(kind, decision) {
      if (kind === 'prompt') return { continue: true };
      if (kind !== 'call')
        return 'advice' in decision && decision.advice ? { additional_context: decision.advice } : undefined;
      // Under `failClosed` silence may count as a failure, and an allow skips none of Cursor's own prompts.
      if (decision.kind !== 'deny') return { permission: 'allow' };
      return { permission: 'deny', user_message: decision.reason, agent_message: decision.reason };
    },
  },
  settings,
  transcript,
};
