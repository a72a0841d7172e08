import * as z from 'zod';
import type { Action } from '../../core/call';
import {
  bookkeeping,
  edit,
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
  write,
  type Tools,
} from '../tools';

const replacement = { filePath: path, oldString: text, newString: text };
const readFile = tool({ filePath: path }, (input) => read(input.filePath));
const terminal = tool({ command: text }, ({ command }, { cwd }) => platformShell(command, cwd));
const task = z.object({ command: text, args: oneOrMore });

/** The tools of VS Code's own agent. */
export const editorTools: Tools = {
  run_in_terminal: terminal,
  send_to_terminal: terminal,
  runTerminalCommand: terminal,
  create_and_run_task: tool({ task, workspaceFolder: optionalText }, ({ task, workspaceFolder }, { cwd }) =>
    platformShell([task.command, ...task.args].join(' '), cwd, workspaceFolder),
  ),
  read_file: readFile,
  view_image: readFile,
  read_notebook_cell_output: readFile,
  copilot_getNotebookSummary: readFile,
  create_file: tool({ filePath: path, content: text }, (input) => write(input.filePath, input.content)),
  create_directory: tool({ dirPath: path }, ({ dirPath }) => ({
    tool: 'shell',
    command: `mkdir -p -- '${dirPath.replaceAll("'", "'\\''")}'`,
  })),
  replace_string_in_file: tool(replacement, (input) =>
    edit(input.filePath, input.oldString, input.newString),
  ),
  multi_replace_string_in_file: tool({ replacements: z.array(z.object(replacement)) }, ({ replacements }) =>
    replacements.map((input) => edit(input.filePath, input.oldString, input.newString)),
  ),
  insert_edit_into_file: tool({ filePath: path, code: text.default('') }, (input) =>
    edit(input.filePath, '', input.code),
  ),
  edit_notebook_file: tool({ filePath: path, newCode: oneOrMore }, (input) =>
    edit(input.filePath, '', input.newCode.join('\n')),
  ),
  list_dir: tool({ path }, (input) => listNames(input.path)),
  file_search: tool({ query: text }, ({ query }) => listNames('.', query)),
  grep_search: tool({ query: text, includePattern: optionalText }, (input) =>
    search(input.query, '.', input.includePattern),
  ),
  semantic_search: tool({ query: text }, ({ query }) => search(query)),
  fetch_webpage: tool({ urls: z.array(text) }, ({ urls }) =>
    urls.map((url): Action => (/^file:/i.test(url) ? read(path.parse(url)) : { tool: 'fetch', url })),
  ),
  ...questions('vscode_askQuestions ask_questions vscode_get_confirmation switch_agent'),
  ...bookkeeping(`manage_todo_list think memory resolve_memory_file_uri tool_search runSubagent search_subagent
    execution_subagent get_terminal_output await_terminal kill_terminal terminal_selection terminal_last_command
    get_task_output get_errors get_changed_files test_failure test_search list_code_usages vscode_listCodeUsages
    search_workspace_symbols read_project_structure get_search_view_results get_vscode_api get_project_setup_info`),
};
