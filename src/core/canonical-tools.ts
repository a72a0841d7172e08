import * as z from 'zod';
import type { Action } from './call';

const path = z.string().min(1);

const canonicalAction = z.discriminatedUnion('tool', [
  z.object({
    tool: z.literal('shell'),
    command: z.string(),
    shell: z.enum(['powershell', 'cmd']).optional().catch(undefined),
  }),
  z.object({ tool: z.literal('write_file'), path, content: z.string().default('') }),
  z.object({
    tool: z.literal('edit_file'),
    path,
    oldText: z.string().default(''),
    newText: z.string().default(''),
  }),
  z.object({ tool: z.literal('read_file'), path }),
  z.object({
    tool: z.literal('search'),
    pattern: z.string().default(''),
    path: path.catch('.'),
    linesOnly: z.boolean().default(true),
  }),
  z.object({ tool: z.literal('execute_sql'), query: z.string() }),
  z.object({ tool: z.literal('fetch'), url: z.string() }),
]);

const canonicalNames = new Set<string>(canonicalAction.options.map((option) => option.shape.tool.value));

/** The action that a step of a recorded session stands for. */
export function canonicalActionOf(tool: string, input: Readonly<Record<string, unknown>>): Action {
  if (!canonicalNames.has(tool)) return { tool: 'mcp', name: tool, input };
  return canonicalAction.safeParse({ ...input, tool }).data ?? { tool: 'unreadable', name: tool, input };
}
