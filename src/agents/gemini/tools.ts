import type { Action } from '../../core/call';
import { mcpAction } from '../mcp';
import {
  bookkeeping,
  edit,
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
  webSearch,
  write,
} from '../tools';

const grep = tool(
  { pattern: text, dir_path: optionalText, include_pattern: optionalText, names_only: flag },
  (input) => search(input.pattern, input.dir_path, input.include_pattern, input.names_only),
);

export const useGeminiTool = toolReader({
  run_shell_command: tool({ command: text, dir_path: optionalText }, (input, { cwd }) =>
    platformShell(input.command, cwd, input.dir_path),
  ),
  read_file: tool({ file_path: path }, (input) => read(input.file_path)),
  read_many_files: tool({ include: oneOrMore }, ({ include }) =>
    include.map((pattern) => (/[*?[{]/.test(pattern) ? search('', '.', pattern) : read(pattern))),
  ),
  write_file: tool({ file_path: path, content: text }, (input) => write(input.file_path, input.content)),
  replace: tool({ file_path: path, old_string: text, new_string: text, allow_multiple: flag }, (input) =>
    edit(input.file_path, input.old_string, input.new_string, input.allow_multiple),
  ),
  list_directory: tool({ dir_path: optionalText }, (input) => listNames(input.dir_path)),
  glob: tool({ pattern: text, dir_path: optionalText }, (input) => listNames(input.dir_path, input.pattern)),
  grep_search: grep,
  search_file_content: grep,
  web_fetch: tool({ url: optionalText, prompt: optionalText }, ({ url, prompt }, { name, input }) => {
    const urls = [...(url ? [url] : []), ...(prompt?.match(/https?:\/\/\S+/gi) ?? [])];
    return urls.length
      ? urls.map((url): Action => ({ tool: 'fetch', url }))
      : mcpAction({ tool: name }, input);
  }),
  google_web_search: webSearch,
  ...questions('ask_user enter_plan_mode exit_plan_mode'),
  ...bookkeeping(`write_todos update_topic invoke_agent complete_task activate_skill get_internal_docs
    list_background_processes read_background_output list_mcp_resources tracker_create_task tracker_update_task
    tracker_get_task tracker_list_tasks tracker_add_dependency tracker_visualize`),
});
