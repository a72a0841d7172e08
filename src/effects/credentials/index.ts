// Finds the credentials in a call by where they stand, so that they can be left out of all that is stored.
import type { Action } from '../../core/call';
import { markOf, Marked, type Mark } from '../../core/secrets/marks';
import { isCommitIn, marksByShape, marksInText, namedValuesIn } from '../../core/secrets/text';
import { marksInShell } from './shell';
import { marksInLooseCommands, marksInSnippet, readOrDrop } from './snippets';
import { marksInSql } from './sql';
import { markedInput } from './tool-input';

const longestStored = 8000;
const longestPath = 1000;
/** Bodies shrink to a few words, so more is read than is stored. */
const longestRead = 8 * longestStored;

function read(whole: string, reader: (text: string) => Mark[], longest = longestStored): Marked {
  const text = whole.slice(0, longestRead);
  return new Marked(text, readOrDrop(text, reader), longest);
}

/** The comments, which no syntax tree holds. */
function marksInComments(text: string): Mark[] {
  return [...text.matchAll(/(?<=^|\s)(?:#|--\s|REM\s).*/gm)].flatMap(({ 0: comment, index }) =>
    marksInSnippet(comment.slice(1), 1).map((mark) => ({
      ...mark,
      start: mark.start + index + 1,
      end: mark.end + index + 1,
    })),
  );
}

function marksInCommand(command: string, isPosix: boolean): Mark[] {
  // A word is read by itself, and only the whole command tells a commit from a key.
  const marks = marksInShell(command).filter(
    ({ kind, value }) => kind !== 'guess' || !isCommitIn(command, value),
  );
  const outsideBodies = marks
    .filter(({ kind }) => kind === 'body')
    .reduce(
      (text, { start, end }) => text.slice(0, start) + ' '.repeat(end - start) + text.slice(end),
      command,
    );
  return [
    ...marks,
    ...marksInComments(outsideBodies),
    ...marksByShape(outsideBodies),
    ...(isPosix
      ? namedValuesIn(outsideBodies).map(({ mark }) => mark)
      : [...marksInSnippet(command), ...marksInLooseCommands(command)]),
  ];
}

const body = (text: string) => new Marked(text, [markOf(text, 0, 'body')], longestPath);

/** The action, with a `Marked` in place of each text that the agent chose. */
export function markedAction(action: Action): unknown {
  const path = 'path' in action && { path: read(action.path, marksByShape, longestPath) };
  switch (action.tool) {
    case 'shell':
      return {
        ...action,
        command: read(action.command, (text) => marksInCommand(text, (action.shell ?? 'posix') === 'posix')),
      };
    case 'execute_sql':
      return { ...action, query: read(action.query, (text) => [...marksInSql(text), ...marksInText(text)]) };
    case 'fetch':
      return { ...action, url: read(action.url, marksInText, longestPath) };
    case 'search':
      return { ...action, ...path, pattern: read(action.pattern, marksInText, longestPath) };
    case 'write_file':
      return { ...action, ...path, content: body(action.content) };
    case 'edit_file':
      return { ...action, ...path, oldText: body(action.oldText), newText: body(action.newText) };
    case 'mcp':
    case 'unreadable':
      return { ...action, input: markedInput(action.input, action.name) };
    default:
      return { ...action, ...path };
  }
}

/** What a person wrote: a prompt, a note. */
export function markedProse(text: string, longest = longestStored): Marked {
  return read(text, (start) => marksInSnippet(start), longest);
}
