import type { Adapter } from '../adapter';
import { noticeReply, openClaudePayload } from '../claude-dialect';
import { stringAt } from '../values';
import { settings } from './settings';
import { useGeminiTool } from './tools';
import { transcript } from './transcript';

export const gemini: Adapter = {
  hook: {
    open(payload) {
      const envelope = openClaudePayload(payload);
      const tool = stringAt(payload, 'mcp_context', 'tool_name');
      const server = stringAt(payload, 'mcp_context', 'server_name');
      return tool ? { ...envelope, tool: { ...envelope.tool, mcp: { server, tool } } } : envelope;
    },
    use: useGeminiTool,
    reply(kind, decision, payload) {
      if (kind !== 'call' || decision.kind === 'no-opinion') return noticeReply(decision, payload);
      return { decision: decision.kind, ...(decision.kind === 'deny' && { reason: decision.reason }) };
    },
  },
  settings,
  transcript,
};
