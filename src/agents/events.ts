import type { EventKind } from './adapter';
import type { Fields } from './values';

/** In lower case: no two agents give one name different meanings, and they differ in its capitals. */
const eventKinds = new Map<string, EventKind>([
  ['pretooluse', 'call'],
  ['beforetool', 'call'],
  ['beforeshellexecution', 'call'],
  ['beforemcpexecution', 'call'],
  ['beforereadfile', 'call'],
  ['permissionrequest', 'permission'],
  ['posttooluse', 'result'],
  ['posttoolusefailure', 'result'],
  ['aftertool', 'result'],
  ['userpromptsubmit', 'prompt'],
  ['userpromptsubmitted', 'prompt'],
  ['beforeagent', 'prompt'],
  ['beforesubmitprompt', 'prompt'],
  ['sessionstart', 'session-start'],
  ['sessionend', 'session-end'],
]);

export function kindOfEvent(name: string): EventKind {
  return eventKinds.get(name.toLowerCase()) ?? 'other';
}

/** In seconds. Agents run a call when its hook times out, so a call's is longer than the hook's own deadline. */
export function timeoutOf(kind: EventKind): number {
  if (kind === 'call') return 900;
  // Codex allows no more at the end of a session.
  return kind === 'session-end' ? 3 : 30;
}

/** For a payload that names no event, as most of Copilot's do. In doubt it is a call, which fails closed. */
export function kindOfShape(payload: Fields): EventKind {
  if ('toolName' in payload || 'tool_name' in payload) {
    return ['toolResult', 'tool_response', 'error'].some((key) => key in payload) ? 'result' : 'call';
  }
  if ('prompt' in payload) return 'prompt';
  if ('source' in payload) return 'session-start';
  return 'reason' in payload ? 'session-end' : 'call';
}
