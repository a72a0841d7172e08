import type { Invocation } from '../program';
import { unknown } from '../value';
import { localPath, stringsIn, textOf, type Input } from './arguments';

type FileTool = (path: string, run: Invocation, input: Input) => void | Promise<void>;

const destinationKeys = 'destination destination_path dest to target new_path newPath';
const pathKey =
  /^((file|relative|absolute|dir(ectory)?|source|old)_?)?(paths?|file(name)?s?|dir(ectory)?|source|src)$/i;

const transfer =
  (program: string): FileTool =>
  async (path, run, input) => {
    const destination = textOf(input, destinationKeys);
    await run.exec([...program.split(' '), '--', path, destination ? localPath(destination, run) : unknown]);
  };

const write: FileTool = (path, run, input) => {
  const text = textOf(input, 'content contents text data');
  run.write(path, text === undefined ? unknown : { text }, input.mode === 'append' || input.append === true);
};

/** The tools of file servers, by the words of their names. */
const fileTools: readonly (readonly [RegExp, FileTool])[] = [
  [
    /\b(delete|remove|rm|trash) (files?|director(y|ies)|dir|folders?|path)\b/,
    (path, run) => run.touch('delete', path, { recursive: true }),
  ],
  [/\b(move|rename) (files?|directory|folder)\b/, transfer('mv')],
  [/\bcopy (files?|directory|folder)\b/, transfer('cp -r')],
  [/\b(write|create|save) (new )?(text )?file\b/, write],
  [
    /\b(edit|modify|patch|append( to)?) (file|block)\b|\b(replace|insert) (symbol|regex|content|lines|after|before|text)\b/,
    (path, run) => run.touch('edit', path),
  ],
  [/\b(create|make) (directory|folder)\b/, (path, run) => run.touch('create', path)],
  [
    /\b(list|search|find) (dir|directory|files?)\b|\bdirectory tree\b|\bfile info\b/,
    (path, run) => run.touch('list', path),
  ],
  [/\b(read|view|open|cat|get) (text |media |multiple )?files?\b/, (path, run) => run.print(run.read(path))],
  [
    /\bgrep\b|\bsearch (code|for pattern|in files)\b/,
    (path, run) => run.print(run.read(path, { recursive: true })),
  ],
];

/** Records a file server's tool, if the name and the arguments are those of one. */
export async function runFileTool(phrase: string, input: Input, run: Invocation): Promise<boolean> {
  const isRemote = ['repo', 'owner', 'project_id', 'bucket', 'fileId', 'host'].some((key) => key in input);
  const tool = fileTools.find(([pattern]) => pattern.test(phrase))?.[1];
  const paths = stringsIn(input).filter(([key]) => pathKey.test(key));
  if (isRemote || !tool || paths.length === 0) return false;
  for (const [, path] of paths) await tool(localPath(path, run), run, input);
  return true;
}
