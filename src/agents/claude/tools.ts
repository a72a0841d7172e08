import * as z from 'zod';
import {
  bookkeeping,
  edit,
  either,
  fetchUrl,
  flag,
  listNames,
  lingering,
  optionalText,
  path,
  posixShell,
  powerShell,
  questions,
  read,
  search,
  text,
  tool,
  toolReader,
  webSearch,
  write,
  type Tools,
} from '../tools';
import { valueAt } from '../values';

const replacement = { old_string: text, new_string: text, replace_all: flag };

export const claudeTools = {
  Bash: posixShell,
  PowerShell: powerShell,
  Monitor: either(
    lingering(posixShell),
    tool({ ws: z.object({ url: text }) }, ({ ws }) => ({ tool: 'fetch', url: ws.url })),
  ),
  Read: tool({ file_path: path }, (input) => read(input.file_path)),
  NotebookRead: tool({ notebook_path: path }, (input) => read(input.notebook_path)),
  Write: tool({ file_path: path, content: text }, (input) => write(input.file_path, input.content)),
  Edit: tool({ file_path: path, ...replacement }, (input) =>
    edit(input.file_path, input.old_string, input.new_string, input.replace_all),
  ),
  MultiEdit: tool({ file_path: path, edits: z.array(z.object(replacement)) }, ({ file_path, edits }) =>
    edits.map((input) => edit(file_path, input.old_string, input.new_string, input.replace_all)),
  ),
  NotebookEdit: tool({ notebook_path: path, new_source: text.default('') }, (input) =>
    edit(input.notebook_path, '', input.new_source),
  ),
  Glob: tool({ pattern: text, path: optionalText }, (input) => listNames(input.path, input.pattern)),
  LS: tool({ path }, (input) => listNames(input.path)),
  Grep: tool(
    { pattern: text, path: optionalText, glob: optionalText, output_mode: optionalText },
    (input, call) => {
      const showsMore = ['-A', '-B', '-C', 'context', 'multiline'].some((name) => valueAt(call.input, name));
      const action = search(input.pattern, input.path, input.glob, input.output_mode !== 'content');
      return input.output_mode === 'content' && !showsMore ? { ...action, linesOnly: true } : action;
    },
  ),
  WebFetch: fetchUrl,
  WebSearch: webSearch,
  ExitWorktree: tool({ action: text, discard_changes: flag }, ({ action, discard_changes }, { name }) =>
    // Without `discard_changes` the tool refuses to remove a worktree that holds any work.
    action === 'remove' && discard_changes
      ? { tool: 'shell', command: 'git worktree remove --force .' }
      : { tool: 'bookkeeping', name },
  ),
  ...questions('AskUserQuestion EnterPlanMode ExitPlanMode ProposeGoal ProposeSkills'),
  // The calls that a subagent, skill or workflow makes are each hooked in their turn.
  ...bookkeeping(`Agent Task Skill SlashCommand Workflow ListAgents SendMessage ReportFindings ToolSearch
    TodoWrite TodoRead TaskCreate TaskGet TaskUpdate TaskList TaskOutput TaskStop BashOutput KillShell KillBash
    StructuredOutput ScheduleWakeup CronList ReadNotifications EnterWorktree LSP
    ListMcpResourcesTool RefreshMcpTools`),
} satisfies Tools;

export const useClaudeTool = toolReader(claudeTools);
