import type { Adapter } from '../adapter';
import { claudeReply, openClaudePayload } from '../claude-dialect';
import { settings } from './settings';
import { useCodexTool } from './tools';
import { transcript } from './transcript';

export const codex: Adapter = {
  hook: {
    open: openClaudePayload,
    use: useCodexTool,
    // Codex takes an explicit allow before a call for a failure of the hook.
    reply: (kind, decision) =>
      kind === 'call' && decision.kind === 'allow' ? undefined : claudeReply(kind, decision),
  },
  settings,
  transcript,
};
