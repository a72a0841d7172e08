// Claude Code's hook format, which the other agents took over in whole or in part.
import type { Decision, Envelope, EventKind } from './adapter';
import { timeoutOf } from './events';
import { stringAt, valueAt, type Fields } from './values';

export function openClaudePayload(payload: Fields): Envelope {
  return {
    session: stringAt(payload, 'session_id'),
    subagent: stringAt(payload, 'agent_id'),
    cwd: stringAt(payload, 'cwd'),
    callId: stringAt(payload, 'tool_use_id'),
    tool: { name: stringAt(payload, 'tool_name'), input: payload.tool_input },
    result: payload.tool_response ?? payload.error,
    failed: Boolean(
      payload.error ??
      valueAt(payload, 'tool_response', 'error') ??
      valueAt(payload, 'tool_response', 'isError'),
    ),
    goesOn: stringAt(payload, 'tool_response', 'backgroundTaskId') !== undefined,
    restricted: payload.permission_mode === 'plan',
  };
}

export function toolDecision(decision: Exclude<Decision, { kind: 'no-opinion' }>): Fields {
  return {
    permissionDecision: decision.kind,
    ...(decision.kind === 'deny' && { permissionDecisionReason: decision.reason }),
  };
}

export function permissionDecision(decision: Exclude<Decision, { kind: 'no-opinion' }>): Fields {
  return { behavior: decision.kind, ...(decision.kind === 'deny' && { message: decision.reason }) };
}

export function noticeReply(decision: Decision, payload?: Fields): Fields | undefined {
  if (!('notice' in decision)) return undefined;
  const hookEventName = stringAt(payload, 'hook_event_name') ?? 'PostToolUse';
  const { notice, advice } = decision;
  return {
    systemMessage: notice,
    ...(advice && { hookSpecificOutput: { hookEventName, additionalContext: advice } }),
  };
}

export function claudeReply(kind: EventKind, decision: Decision, payload?: Fields): Fields | undefined {
  if (decision.kind === 'no-opinion') return noticeReply(decision, payload);
  if (kind === 'call')
    return { hookSpecificOutput: { hookEventName: 'PreToolUse', ...toolDecision(decision) } };
  if (kind !== 'permission') return undefined;
  return {
    hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: permissionDecision(decision) },
  };
}

export function claudeEntry(command: string, kind: EventKind, extra: Fields = {}): Fields {
  const failClosed = kind === 'call' && { onFailure: 'block' };
  return { hooks: [{ type: 'command', command, timeout: timeoutOf(kind), ...failClosed, ...extra }] };
}

export function claudeCall(event: string, session: string, cwd: string, tool: string, input: Fields): Fields {
  return { hook_event_name: event, session_id: session, cwd, tool_name: tool, tool_input: input };
}
