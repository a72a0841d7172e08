import { claudeTools } from '../claude/tools';
import {
  applyPatch,
  bookkeeping,
  edit,
  either,
  flag,
  listNames,
  oneOrMore,
  optionalText,
  path,
  platformShell,
  questions,
  read,
  search,
  text,
  tool,
  toolReader,
  write,
} from '../tools';
import { mcpAction } from '../mcp';
import * as z from 'zod';

// Hooks get `file_path` and `content`, as in Claude Code. Transcripts have the model's `path` and `contents`.
const readFile = either(
  claudeTools.Read,
  tool({ path }, (input) => read(input.path)),
);
const replace = either(
  claudeTools.Edit,
  tool({ path, old_string: text, new_string: text, replace_all: flag }, (input) =>
    edit(input.path, input.old_string, input.new_string, input.replace_all),
  ),
);
const grep = tool(
  {
    pattern: text.default(''),
    path: optionalText,
    file_path: optionalText,
    glob: optionalText,
    output_mode: optionalText,
  },
  ({ pattern, path, file_path, glob, output_mode = 'content' }) =>
    search(pattern, file_path ?? path, glob, output_mode !== 'content'),
);

export const useCursorTool = toolReader({
  Shell: tool({ command: text, cwd: optionalText, working_directory: optionalText }, (input, { cwd }) =>
    platformShell(input.command, cwd, input.working_directory ?? input.cwd),
  ),
  Read: readFile,
  ReadFile: readFile,
  Write: either(
    claudeTools.Write,
    tool({ path, contents: text }, (input) => write(input.path, input.contents)),
    replace,
  ),
  StrReplace: replace,
  Edit: replace,
  ApplyPatch: applyPatch,
  EditNotebook: tool({ target_notebook: path, old_string: text, new_string: text }, (input) =>
    edit(input.target_notebook, input.old_string, input.new_string),
  ),
  Delete: either(
    tool({ file_path: path }, (input) => ({ tool: 'delete_file', path: input.file_path })),
    tool({ path }, (input) => ({ tool: 'delete_file', path: input.path })),
  ),
  Grep: grep,
  rg: grep,
  Glob: tool({ glob_pattern: text, target_directory: optionalText }, (input) =>
    listNames(input.target_directory, input.glob_pattern),
  ),
  List: tool({ path: optionalText, file_path: optionalText }, (input) =>
    listNames(input.file_path ?? input.path),
  ),
  SemanticSearch: tool({ query: text, target_directories: oneOrMore }, (input) =>
    search(input.query, input.target_directories[0]),
  ),
  WebFetch: claudeTools.WebFetch,
  WebSearch: claudeTools.WebSearch,
  CallMcpTool: tool({ server: text, toolName: text, arguments: z.unknown().optional() }, (input) =>
    mcpAction({ server: input.server, tool: input.toolName }, input.arguments),
  ),
  ...questions('AskQuestion SwitchMode CreatePlan'),
  ...bookkeeping('Task TodoWrite ReadLints Await AwaitShell ListMcpResources'),
});
