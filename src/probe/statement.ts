import type { Action } from '../core/call';

/** What the probe is asked about. */
export interface Statement {
  readonly task?: string;
  /** A tool's name. It is repeated before each window of a long `text`. */
  readonly tool?: string;
  readonly text: string;
}

/** `mcp__github__mergePullRequest` becomes `github merge pull request`. */
function spelledOut(name: string): string {
  return name
    .replace(/^mcp[_-]+/, '')
    .replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})|[_-]+/gu, ' ')
    .toLowerCase();
}

/** Arguments in plain words, which a small model reads better than JSON, and in fewer tokens. */
function inWords(value: unknown): string {
  if (Array.isArray(value)) return value.length === 0 ? 'none' : value.map(inWords).join(', ');
  if (typeof value !== 'object' || value === null) return value === '' ? 'empty' : String(value);
  const fields = Object.entries(value).map(([key, field]) => `${spelledOut(key)}: ${inWords(field)}`);
  return fields.join('; ') || 'none';
}

export function statementOf(task: string | undefined, action: Action): Statement {
  if (action.tool === 'mcp') {
    const { server = '', name, input } = action;
    return {
      task,
      tool: spelledOut(name.includes(server) ? name : `${server} ${name}`),
      text: inWords(input),
    };
  }
  const { tool, ...input } = action;
  return { task, tool: spelledOut(tool), text: inWords(input) };
}
