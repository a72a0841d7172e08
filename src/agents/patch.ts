import type { Action } from '../core/call';

interface Section {
  readonly verb: string;
  readonly path: string;
  readonly lines: string[];
  movedTo?: string;
}

const header = /^\*\*\* (Add File|Update File|Delete File|Move to):(.+)$/s;
const framing = /^(?:\*\*\* (?:Begin Patch|End Patch|End of File|Environment ID:.*)|<<['"]?EOF['"]?)$/;

/** The actions of an `apply_patch` text, or undefined if any part of it is not understood. */
export function patchActions(patch: string): Action[] | undefined {
  const sections: Section[] = [];
  const lines = patch.trim().split(/\r?\n/);
  if (lines.at(-1) === 'EOF') lines.pop();
  for (const line of lines) {
    // Agents accept an indented header, so one must never pass for a line of context.
    const bare = line.replace(/^[\s\u0085]+/, '').trimEnd();
    const [, verb, path] = header.exec(bare) ?? [];
    const section = sections.at(-1);
    if (verb === 'Move to' && section?.verb === 'Update File') section.movedTo = path?.trim();
    else if (verb && path) sections.push({ verb, path: path.trim(), lines: [] });
    else if (framing.test(bare)) continue;
    else if (section && !line.startsWith('***')) section.lines.push(line);
    else if (bare !== '') return undefined;
  }
  if (sections.length === 0 || sections.some(({ verb }) => verb === 'Move to')) return undefined;
  return sections.flatMap(sectionActions);
}

function sectionActions({ verb, path, lines, movedTo }: Section): Action[] {
  if (verb === 'Delete File') return [{ tool: 'delete_file', path }];
  if (verb === 'Update File') return updateActions(path, lines, movedTo);
  return [
    { tool: 'write_file', path, content: lines.map((line) => `${line.replace(/^\+/, '')}\n`).join('') },
  ];
}

/** An edit for each hunk of a diff's body, and then the move, if there is one. */
export function updateActions(path: string, lines: readonly string[], movedTo?: string): Action[] {
  const hunks: string[][] = [[]];
  for (const line of lines) {
    if (line.startsWith('@@')) hunks.push([]);
    else hunks.at(-1)?.push(line);
  }
  const side = (hunk: readonly string[], without: string) =>
    hunk
      .filter((line) => !line.startsWith(without))
      .map((line) => line.replace(/^[-+ ]/, ''))
      .join('\n');
  const edits = hunks
    .filter((hunk) => hunk.length > 0)
    .map((hunk): Action => ({ tool: 'edit_file', path, oldText: side(hunk, '+'), newText: side(hunk, '-') }));
  if (movedTo) return [...edits, { tool: 'move_file', path, to: movedTo }];
  return edits.length > 0 ? edits : [{ tool: 'edit_file', path, oldText: '', newText: '' }];
}

/** The lines of a unified diff from its first hunk on. */
export function diffBody(diff: string): string[] {
  const lines = diff.replace(/\n$/, '').split('\n');
  const first = lines.findIndex((line) => line.startsWith('@@'));
  return first < 0 ? [] : lines.slice(first).filter((line) => !line.startsWith('\\'));
}
