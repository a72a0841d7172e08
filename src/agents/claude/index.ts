import type { Adapter } from '../adapter';
import { claudeReply, openClaudePayload } from '../claude-dialect';
import { settings } from './settings';
import { useClaudeTool } from './tools';
import { transcript } from './transcript';

export const claude: Adapter = {
  hook: { open: openClaudePayload, use: useClaudeTool, reply: claudeReply },
  settings,
  transcript,
};
