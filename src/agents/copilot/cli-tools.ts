import * as z from 'zod';
import { claudeTools } from '../claude/tools';
import { diffBody, updateActions } from '../patch';
import {
  applyPatch,
  bookkeeping,
  edit,
  either,
  fetchUrl,
  listNames,
  oneOrMore,
  optionalText,
  path,
  platformShell,
  posixShell,
  powerShell,
  questions,
  read,
  search,
  text,
  tool,
  webSearch,
  write,
  type Tools,
} from '../tools';

const places = { paths: oneOrMore, path: oneOrMore };

function foldersOf(input: { paths: readonly string[]; path: readonly string[] }): readonly string[] {
  const folders = [...input.paths, ...input.path];
  return folders.length ? folders : ['.'];
}

const view = tool({ path }, (input) => read(input.path));
const create = tool({ path, file_text: text }, (input) => write(input.path, input.file_text));
const replace = tool({ path, old_str: text.default(''), new_str: text.default('') }, (input) =>
  edit(input.path, input.old_str, input.new_str),
);
const grep = tool({ pattern: text, glob: optionalText, output_mode: optionalText, ...places }, (input) =>
  foldersOf(input).map((folder) =>
    search(input.pattern, folder, input.glob, input.output_mode !== 'content'),
  ),
);
const glob = tool({ pattern: text, ...places }, (input) =>
  foldersOf(input).map((folder) => listNames(folder, input.pattern)),
);

const editor = either(
  tool({ command: z.literal('view') }, (_, call) => view(call)),
  tool({ command: z.literal('create') }, (_, call) => create(call)),
  tool({ command: z.enum(['str_replace', 'insert']) }, (_, call) => replace(call)),
);

/** A permission request shows any change to a file as a diff. */
const diff = tool({ file_path: path, diff: text }, ({ file_path, diff }) =>
  /^--- a\/dev\/null$/m.test(diff)
    ? write(
        file_path,
        diffBody(diff)
          .slice(1)
          .map((line) => `${line.slice(1)}\n`)
          .join(''),
      )
    : updateActions(file_path, diffBody(diff)),
);

/** Keys sent to a running shell, with the special ones in braces. */
const typed = tool({ input: text }, ({ input }, { cwd }) =>
  platformShell(input.replaceAll('{enter}', '\n'), cwd),
);

export const cliTools: Tools = {
  bash: posixShell,
  powershell: powerShell,
  write_bash: typed,
  write_powershell: typed,
  view,
  create,
  edit: either(replace, diff),
  str_replace: replace,
  str_replace_editor: editor,
  apply_patch: applyPatch,
  grep,
  rg: grep,
  glob,
  web_fetch: fetchUrl,
  web_search: webSearch,
  ...questions('ask_user exit_plan_mode'),
  // `sql` and `session_store_sql` reach only Copilot's own session databases.
  ...bookkeeping(`read_bash stop_bash list_bash read_powershell stop_powershell list_powershell sql
    session_store_sql task read_agent list_agents write_agent skill report_intent update_todo task_complete
    fetch_copilot_cli_documentation tool_search_tool_regex`),
};

/** Hooks in Claude Code's format get its tool names, with Copilot's own arguments. */
export const toolsUnderClaudeNames: Tools = {
  ...claudeTools,
  Bash: tool({ command: text }, ({ command }, { cwd }) => platformShell(command, cwd)),
  Read: either(view, claudeTools.Read),
  Write: either(create, claudeTools.Write),
  Edit: either(editor, replace, applyPatch, claudeTools.Edit),
  Grep: grep,
  Glob: glob,
};
