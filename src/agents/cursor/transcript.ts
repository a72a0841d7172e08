import { readdirSync } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import type { TranscriptFormat } from '../adapter';
import { listAt, stringAt, textOf, unwrapJson, valueAt } from '../values';
import { settings } from './settings';
import { useCursorTool } from './tools';

const slugOf = (path: string) =>
  path
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter(Boolean)
    .join('-');

/** Cursor names a project's folder after its path, with every mark as a hyphen, so only the disk can tell. */
function folderWithSlug(folder: string, slug: string): string | undefined {
  const own = slugOf(folder);
  if (own === slug) return folder;
  if (own !== '' && !slug.startsWith(`${own}-`)) return undefined;
  try {
    for (const name of readdirSync(folder).filter(slugOf)) {
      const found = folderWithSlug(join(folder, name), slug);
      if (found) return found;
    }
  } catch {
    // A file, or a folder that is not ours to list.
  }
  return undefined;
}

export const transcript: TranscriptFormat = {
  places: (env) => [
    [settings.folder(env), 'projects/*/agent-transcripts/*/*.jsonl'],
    [settings.folder(env), 'projects/*/agent-transcripts/*/subagents/*.jsonl'],
  ],
  recognises: (line) => 'role' in line && 'message' in line,
  cwdOf(file) {
    const slug = /([^\\/]+)[\\/]agent-transcripts[\\/]/.exec(resolve(file))?.[1];
    return slug && folderWithSlug(parse(resolve(file)).root, slugOf(slug));
  },
  read(line, session) {
    for (const block of listAt(line, 'message', 'content')) {
      if (stringAt(block, 'type') === 'tool_use') {
        const call = { name: stringAt(block, 'name') ?? '', input: unwrapJson(valueAt(block, 'input')) };
        session.call(stringAt(block, 'id'), useCursorTool({ ...call, cwd: session.cwd ?? '' }));
      } else if (line.role === 'user') {
        const text = textOf(block).split('<user_query>').at(-1) ?? '';
        session.prompt(text.replace('</user_query>', '').trim());
      }
    }
  },
};
