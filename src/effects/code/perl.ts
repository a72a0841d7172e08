import { database } from '../sql/address';
import { gap } from '../value';
import * as act from './actions';
import { connect, databaseMethods } from './database-calls';
import { wholeEnvironment } from './environment';
import { byName, type Builtin, type Builtins, type Language } from './library';
import { parseLoosely } from './loose-syntax';
import { globbed } from './paths';
import type { Script } from './script';
import { listOf, madeFrom, something, type Thing } from './things';

const removeAll: Builtin = (call) => {
  const paths = call.args.flatMap((arg) => arg.items ?? arg);
  act.touch(call, 'delete', paths.length > 0 ? listOf(paths) : something, true);
};

/** `open(F, '>', $path)` and `open(F, ">$path")`. What is read counts as printed, as handles are not followed. */
const open: Builtin = async (call) => {
  const [, mode = '', path = ''] =
    /^\s*([-+<>|]*)\s*(.*)/s.exec(
      call.args
        .slice(1)
        .map(({ text }) => text)
        .join(' ')
        .replace(/:\S+ /, ' '),
    ) ?? [];
  if (mode.includes('|') || path.endsWith('|'))
    return act.spawn(call, { text: path.replace(/\|$/, '') }, false);
  if (mode.includes('>')) return act.writeTo(call, { text: path }, something, mode === '>>');
  return call.run.print(madeFrom(gap, act.openFile(call, { text: path }, 'r')));
};

const functions: Builtins = {
  'unlink rmtree remove_tree File.Path.{rmtree,remove_tree}': removeAll,
  open,
  truncate: act.truncate,
  'rename move': act.likeProgram('mv'),
  copy: act.likeProgram('cp'),
  'mkdir make_path': act.create,
  chdir: act.changeFolder,
  glob: ({ first }) => globbed(first),
  'system exec': act.system,
  '`': act.outputOf,
  eval: (call) => (call.first.items ? undefined : act.evaluate(call)),
  'decode_base64 pack chr': act.decode,
  'get getstore': act.httpCall,
  'print say printf die': act.print,
  kill: act.kill,
  'DBI.connect': connect,
  socket: (call) => act.request(call, something, 'post', []),
};

const values: Record<string, (script: Script) => Thing> = {
  $ENV: wholeEnvironment,
  '@ARGV $ARGV': (script) => script.argv([]),
};

/** A pattern and its replacement are data, unless the `e` flag makes the replacement code. */
const substitution =
  /(?<![\w$@'"/.-])(?:s|tr|y)([/|#!,@~])(?:\\.|(?!\1)[^\\])*\1((?:\\.|(?!\1)[^\\])*)\1(\w*)/g;

export const perl: Language = {
  parse: (source) =>
    parseLoosely(
      source.replace(substitution, (_, __, code: string, flags: string) =>
        flags.includes('e') ? `;${code};` : ' ',
      ),
      'perl',
    ),
  functions: byName(functions),
  methods: byName(databaseMethods),
  values: byName(values),
  canonical: (name) => name.replace(/^CORE\./, ''),
  moduleFiles: () => [],
  defaultDatabase: () => database(),
};
