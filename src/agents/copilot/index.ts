import type { Adapter, Envelope } from '../adapter';
import {
  claudeReply,
  noticeReply,
  openClaudePayload,
  permissionDecision,
  toolDecision,
} from '../claude-dialect';
import { homeOf } from '../folders';
import { stringAt, textOf, unwrapJson, type Fields } from '../values';
import { settings } from './settings';
import { useCopilotTool } from './tools';
import { transcript } from './transcript';

/** VS Code's agent, and the CLI for a hook that was registered in Claude Code's format. */
const speaksClaude = (payload: Fields) => 'hook_event_name' in payload || 'tool_name' in payload;

/** The CLI says this only in the result's text. */
const stillRunning = /<command with shellId: \S+ is still running/;

function open(payload: Fields): Envelope {
  const envelope = openClaudePayload(payload);
  const own = stringAt(payload, 'sessionId') ?? envelope.session;
  const parent = stringAt(payload, 'parentAgentId') ?? stringAt(payload, 'parent_agent_id');
  const result = payload.toolResult ?? payload.tool_result;
  const outcome = stringAt(result, 'resultType') ?? stringAt(result, 'result_type') ?? 'success';
  return {
    ...envelope,
    session: parent ?? own,
    subagent: parent ? own : envelope.subagent,
    // A VS Code window with no folder open sends none, and its terminals start at home.
    cwd: envelope.cwd ?? ('timestamp' in payload && speaksClaude(payload) ? homeOf(process.env) : undefined),
    tool: {
      name: stringAt(payload, 'toolName') ?? envelope.tool?.name,
      input: unwrapJson(payload.toolArgs ?? payload.toolInput ?? payload.tool_input),
    },
    result: stringAt(result, 'text_result_for_llm') ?? result ?? envelope.result,
    goesOn: stillRunning.test(textOf(result)),
    failed: envelope.failed === true || outcome !== 'success',
  };
}

export const copilot: Adapter = {
  hook: {
    open,
    use: useCopilotTool,
    reply(kind, decision, payload) {
      if (decision.kind === 'no-opinion')
        return decision.advice
          ? {
              additionalContext: decision.advice,
              ...(payload && speaksClaude(payload) && noticeReply(decision, payload)),
            }
          : undefined;
      if (kind === 'permission') return permissionDecision(decision);
      if (kind !== 'call') return undefined;
      if (!payload) return { ...toolDecision(decision), ...claudeReply(kind, decision) };
      return speaksClaude(payload) ? claudeReply(kind, decision) : toolDecision(decision);
    },
  },
  settings,
  transcript,
};
