import { existsSync } from 'node:fs';
import { join } from 'node:path';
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

/** Gemini CLI drops NULs and the `@` of a mention, and decodes escapes, before it opens a file. */
function meantPath(given: string, cwd: string): string {
  const clean = given.replaceAll('\0', '');
  const [, first = ''] = /^(@[^\\/]*)/.exec(clean) ?? [];
  const isMention = first !== '' && (first === '@' || !existsSync(join(cwd, first)));
  const path = isMention ? clean.replace(/^@[\\/]*/, '') : clean;
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

const grep = tool(
  { pattern: text, dir_path: optionalText, include_pattern: optionalText, names_only: flag },
  (input) => search(input.pattern, input.dir_path, input.include_pattern, input.names_only),
);

export const useGeminiTool = toolReader({
  run_shell_command: tool({ command: text, dir_path: optionalText }, (input, { cwd }) =>
    platformShell(input.command, cwd, input.dir_path),
  ),
  read_file: tool({ file_path: path }, (input, { cwd }) => read(meantPath(input.file_path, cwd))),
  // An entry that is not a glob may be a file or a whole folder.
  read_many_files: tool({ include: oneOrMore }, ({ include }) =>
    include.map((entry) => (/[*?[{]/.test(entry) ? search('', '.', entry) : search('', entry))),
  ),
  write_file: tool({ file_path: path, content: text }, (input, { cwd }) =>
    write(meantPath(input.file_path, cwd), input.content),
  ),
  replace: tool(
    { file_path: path, old_string: text, new_string: text, allow_multiple: flag },
    (input, { cwd }) =>
      edit(meantPath(input.file_path, cwd), input.old_string, input.new_string, input.allow_multiple),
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
