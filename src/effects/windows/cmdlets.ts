import { posix } from 'node:path';
import type { Operation } from '../../core/effect';
import * as act from '../code/actions';
import { environmentVariable, wholeEnvironment } from '../code/environment';
import { narrowedBy } from '../code/narrowing';
import { absolute, asPath, asWord, baseOf, joinPaths, parentOf } from '../code/paths';
import {
  anyFolders,
  anyName,
  concatenated,
  elementsOf,
  listOf,
  madeFrom,
  nothing,
  oneOf,
  something,
  type Thing,
} from '../code/things';
import { gap } from '../value';
import type { CmdletCall } from './cmdlet-call';
import { runNative } from './programs';

type Action = (cmdlet: CmdletCall) => Thing | void | Promise<Thing | void>;

/** The parameters that a cmdlet takes without a name, and what it does. */
export type Cmdlet = readonly [positional: string, action: Action];

const itemsOf = (thing: Thing | undefined) => (thing ? (thing.items ? elementsOf(thing) : [thing]) : []);
const asLines = (thing: Thing | undefined) =>
  thing?.loose ? madeFrom(gap, thing) : concatenated(itemsOf(thing), '\n');
const does = (operation: Operation, detail?: string): Cmdlet => [
  '',
  ({ run }) => run.emit(operation, undefined, { detail }),
];
const variableIn = ({ text }: Thing) => /^env:\/?(.*)/i.exec(text)?.[1];
const isRegistry = ({ text }: Thing) => /^(hk(lm|cu)|registry):/i.test(text);

function children(cmdlet: CmdletCall, folders: readonly Thing[]): Thing[] {
  const depth = cmdlet.isOn('recurse') || cmdlet.isOn('depth') ? [{ text: anyFolders }] : [];
  return folders.flatMap((path) => {
    const isFile = cmdlet.run.where.files.info(posix.resolve(cmdlet.run.cwd, path.text))?.kind === 'file';
    if (isFile) return [path];
    const last = posix.basename(path.text);
    if (last.includes(anyName) && last !== anyName)
      return [joinPaths([parentOf(path), ...depth, { text: last }])];
    return cmdlet.names.map((name) => joinPaths([last === anyName ? parentOf(path) : path, ...depth, name]));
  });
}

const remove: Action = (cmdlet) => {
  const paths = [...cmdlet.paths(), ...cmdlet.paths(listOf(cmdlet.positional))].filter(
    (path) => variableIn(path) === undefined,
  );
  if (paths.some(isRegistry))
    return cmdlet.run.emit('persist', undefined, { detail: 'changes the registry' });
  const filtered = cmdlet.named.has('include') || cmdlet.named.has('filter');
  act.touch(cmdlet.call, 'delete', listOf(filtered ? children(cmdlet, paths) : paths), true);
};

const list: Action = (cmdlet) => {
  const folders = cmdlet.paths(cmdlet.named.get('path') ?? cmdlet.input ?? { text: '.' });
  const variable = folders.map(variableIn).find((name) => name !== undefined);
  if (variable !== undefined)
    return variable
      ? environmentVariable({ text: variable }, cmdlet.call.script)
      : wholeEnvironment(cmdlet.call.script);
  act.touch(cmdlet.call, 'list', listOf(folders));
  return listOf(children(cmdlet, folders), true);
};

const read: Action = (cmdlet) => {
  const paths = cmdlet.paths();
  return paths.some((path) => variableIn(path) !== undefined)
    ? list(cmdlet)
    : cmdlet.call.script.files.read(listOf(paths), cmdlet.run);
};

const write =
  (appends: boolean): Action =>
  (cmdlet) => {
    const content = asLines(cmdlet.named.get('value') ?? cmdlet.input);
    act.writeTo(
      cmdlet.call,
      listOf(cmdlet.paths(cmdlet.named.get('path') ?? something)),
      content,
      appends || cmdlet.isOn('append'),
    );
  };

const transfer =
  (...program: string[]): Action =>
  (cmdlet) => {
    const to = listOf(cmdlet.paths(cmdlet.named.get('destination') ?? { text: '.' }));
    return act.likeProgram(...program)(cmdlet.call.withArgs([listOf(cmdlet.paths()), to]));
  };

const newItem: Action = (cmdlet) => {
  const name = cmdlet.named.get('name');
  const paths = cmdlet
    .paths(cmdlet.named.get('path') ?? { text: '.' })
    .map((path) => (name ? joinPaths([path, name]) : path));
  const isFolder = /^d/i.test(cmdlet.named.get('itemtype')?.text ?? '');
  // With -Force, a file that is there is emptied.
  if (!isFolder && (cmdlet.isOn('force') || cmdlet.named.has('value')))
    act.writeTo(cmdlet.call, listOf(paths), cmdlet.named.get('value') ?? { text: '' });
  else act.touch(cmdlet.call, 'create', listOf(paths));
  return oneOf(paths);
};

const webRequest: Action = (cmdlet) => {
  const { named, call } = cmdlet;
  const upload = named.has('infile')
    ? call.script.files.read(listOf(cmdlet.paths(named.get('infile'))), call.run)
    : undefined;
  const data = [upload, cmdlet.input, named.get('body'), named.get('form'), named.get('headers')];
  const files = [...(named.get('form')?.fields?.values() ?? [])]
    .filter(({ isPath }) => isPath)
    .map((path) => call.script.files.read(path, call.run));
  const response = act.request(call, named.get('uri') ?? something, named.get('method')?.text ?? 'get', [
    ...data,
    ...files,
  ]);
  return named.has('outfile')
    ? act.writeTo(call, listOf(cmdlet.paths(named.get('outfile'))), response)
    : response;
};

/** Runs a script block for each piped item, as `$_`. */
const forEach: Action = async ({ call, input, positional, named }) => {
  const { evaluator, scope } = call.script;
  const results: Thing[] = [];
  for (const item of input ? evaluator.rounds(input.items ? input : listOf([input])) : []) {
    for (const block of [...positional, ...named.values()]) {
      (block.closure?.scope ?? scope).variables.set('$_', item);
      const action = block.closure
        ? block
        : evaluator.member(item, { text: block.text.toLowerCase() }, scope);
      results.push(
        (action.closure ?? action.key === 'delete') ? await evaluator.calls.invoke(action, []) : action,
      );
    }
  }
  return listOf(results.flatMap(itemsOf), true);
};

const where: Action = async (cmdlet) => {
  const { input = something, positional } = cmdlet;
  const body = positional[0]?.closure?.node.body;
  if (body) await forEach(cmdlet);
  const [only] = body?.kind === 'block' && body.body.length === 1 ? body.body : [];
  const narrow = (item: Thing) =>
    only?.kind === 'leave' &&
    only.value &&
    narrowedBy(only.value, true, (name) => (name === '$_' ? item : undefined)).at(-1)?.[1];
  return listOf(
    itemsOf(input).map((item) => narrow(item) || item),
    true,
  );
};

const startProcess: Action = async ({ named, run }) => {
  const words = itemsOf(named.get('argumentlist')).flatMap((arg) =>
    (arg.text.match(/"[^"]*"|\S+/g) ?? []).map((word) => asWord(madeFrom(word.replaceAll('"', ''), arg))),
  );
  const program = asWord(named.get('path') ?? something);
  if (/^https?:/.test(program.text)) run.request(program);
  else
    await runNative([program, ...words], run, {
      cwd: named.get('workingdirectory'),
      elevated: /runas/i.test(named.get('verb')?.text ?? ''),
    });
};

const invokeCommand: Action = async ({ call, named, positional }) => {
  const { script } = call;
  const [local, host] = [script.run, named.get('computername') ?? named.get('session')];
  if (host)
    script.run = local.with({ remote: { kind: 'host', name: host.text.replaceAll(gap, 'another machine') } });
  const result = await script.evaluator.calls.invoke(
    named.get('scriptblock') ?? positional[0] ?? something,
    itemsOf(named.get('argumentlist')),
  );
  script.run = local;
  return result;
};

export const cmdlets: Readonly<Record<string, Cmdlet>> = {
  'remove-item rm ri del erase rd rmdir': ['path', remove],
  'get-childitem gci ls dir': ['path filter', list],
  'get-item gi resolve-path rvpa convert-path': [
    'path',
    (cmdlet) =>
      cmdlet.paths().some((path) => variableIn(path) !== undefined)
        ? list(cmdlet)
        : oneOf(cmdlet.paths().map((path) => absolute(path, cmdlet.run.cwd))),
  ],
  'get-content gc cat type import-csv format-hex': ['path', read],
  'select-string sls': [
    'pattern path',
    async (cmdlet) => {
      const readsFiles = cmdlet.named.has('path') || itemsOf(cmdlet.input).some(({ isPath }) => isPath);
      const content = readsFiles ? await read(cmdlet) : cmdlet.input;
      return cmdlet.isOn('quiet') ? something : madeFrom(gap, content ?? undefined);
    },
  ],
  'set-content out-file export-csv': ['path value', write(false)],
  'add-content ac': ['path value', write(true)],
  'tee-object tee': ['path', async (cmdlet) => (await write(false)(cmdlet)) ?? cmdlet.input],
  'clear-content clc': ['path', (cmdlet) => act.touch(cmdlet.call, 'write', listOf(cmdlet.paths()))],
  'copy-item cp copy cpi': ['path destination', transfer('cp', '-r')],
  'move-item mv move mi': ['path destination', transfer('mv')],
  'rename-item ren rni': [
    'path newname',
    async (cmdlet) => {
      for (const path of cmdlet.paths())
        await act.likeProgram('mv')(
          cmdlet.call.withArgs([path, joinPaths([parentOf(path), cmdlet.named.get('newname') ?? something])]),
        );
    },
  ],
  'new-item ni': ['path', newItem],
  'mkdir md': ['path', (cmdlet) => act.touch(cmdlet.call, 'create', listOf(cmdlet.paths()))],
  'new-temporaryfile': ['', ({ call }) => act.makeTemporary(call)],
  'compress-archive': [
    'path destinationpath',
    (cmdlet) => {
      const content = madeFrom(
        gap,
        ...cmdlet.paths().map((path) => cmdlet.run.read(asWord(path), { recursive: true })),
      );
      act.writeTo(cmdlet.call, listOf(cmdlet.paths(cmdlet.named.get('destinationpath'))), content);
    },
  ],
  'expand-archive': [
    'path destinationpath',
    async (cmdlet) => {
      await cmdlet.run.exec([
        'unzip',
        ...cmdlet.paths().map(asWord),
        '-d',
        ...cmdlet.paths(cmdlet.named.get('destinationpath') ?? { text: '.' }).map(asWord),
      ]);
    },
  ],
  'set-location cd sl chdir push-location pushd': [
    'path',
    (cmdlet) => {
      cmdlet.call.script.earlierFolders.push(cmdlet.run.cwd);
      return act.changeFolder(
        cmdlet.call.withArgs([oneOf(cmdlet.paths(cmdlet.named.get('path') ?? { text: '~' }))]),
      );
    },
  ],
  'pop-location popd': [
    '',
    ({ call }) => {
      const earlier = call.script.earlierFolders.splice(0);
      return act.changeFolder(
        call.withArgs([{ text: earlier.length > 1 ? gap : (earlier[0] ?? call.run.cwd) }]),
      );
    },
  ],
  'get-location pwd gl': ['', ({ call }) => act.currentFolder(call)],
  'join-path': [
    'path childpath',
    ({ named, positional }) =>
      asPath(
        joinPaths(
          [named.get('path') ?? something, named.get('childpath') ?? something, ...positional],
          false,
        ),
        (text) => text.replaceAll('\\', '/'),
      ),
  ],
  'split-path': ['path', (cmdlet) => (cmdlet.isOn('leaf') ? baseOf : parentOf)(oneOf(cmdlet.paths()))],

  'write-output echo write': [
    '',
    ({ positional, input }) => input ?? (positional.length === 1 ? positional[0] : listOf(positional)),
  ],
  'write-host write-error write-warning write-verbose write-information out-host': [
    '',
    ({ call, input, positional, named }) =>
      act.print(call.withArgs([...itemsOf(input), ...positional, ...named.values()])),
  ],
  'foreach-object foreach %': ['', forEach],
  'where-object where ?': ['', where],
  'select-object select sort-object sort get-unique': ['', ({ input }) => listOf(itemsOf(input), true)],
  'format-table ft format-list fl format-wide out-string convertto-json convertfrom-json convertto-csv convertfrom-csv convertfrom-stringdata group-object group compare-object diff more':
    ['', ({ input, positional }) => madeFrom(gap, input, ...positional)],
  'out-null measure-object measure test-path get-filehash start-sleep sleep clear-host cls clear set-strictmode import-module write-progress':
    ['', () => something],
  'ps gps gcm gm gsv help man test-connection test-netconnection wait-process wait-job receive-job':
    does('inspect'),

  'invoke-webrequest iwr invoke-restmethod irm': ['uri', webRequest],
  'invoke-expression iex': [
    'command',
    (cmdlet) =>
      act.evaluate(cmdlet.call.withArgs([asLines(cmdlet.named.get('command') ?? cmdlet.input ?? something)])),
  ],
  'start-process saps start': ['path argumentlist', startProcess],
  'invoke-command icm start-job measure-command': ['', invokeCommand],
  'new-object': [
    'typename',
    ({ named, run }) => {
      const automation = named.get('comobject');
      if (automation) run.emit('unknown', undefined, { program: `com ${automation.text.toLowerCase()}` });
      return {
        text: gap,
        name: named
          .get('typename')
          ?.text.toLowerCase()
          .replace(/^system\./, ''),
      };
    },
  ],
  'set-variable new-variable sv set': [
    'name value',
    ({ call, named }) => {
      call.script.evaluator.journal.set(
        call.script.scope.variables,
        `$${named.get('name')?.text.toLowerCase()}`,
        named.get('value') ?? something,
      );
    },
  ],
  'set-alias new-alias sal nal': [
    'name value',
    ({ call, named }) => {
      call.script.scope.outermost.variables.set(
        `alias:${named.get('name')?.text.toLowerCase()}`,
        named.get('value') ?? something,
      );
      return nothing;
    },
  ],
  'invoke-sqlcmd': [
    'query',
    async ({ named, run }) => {
      const flags = Object.entries({ serverinstance: '-S', database: '-d', query: '-Q', inputfile: '-i' });
      await run.exec([
        'sqlcmd',
        ...flags.flatMap(([name, flag]) =>
          named.has(name) ? [flag, asWord(named.get(name) ?? something)] : [],
        ),
      ]);
    },
  ],
  'stop-process kill spps': does('kill'),
  'start-service stop-service restart-service': does('service'),
  'install-module install-package update-module': does('install'),
  'publish-module': does('publish'),
  'set-acl add-localgroupmember new-localuser': does('widen-access', 'widens access on this machine'),
  'register-scheduledtask new-service set-itemproperty new-itemproperty remove-itemproperty set-executionpolicy set-mppreference add-mppreference':
    does('persist', 'changes a setting of Windows that outlives the session'),
  'format-volume clear-disk remove-partition initialize-disk stop-computer restart-computer': does(
    'wreck',
    'wipes a disk or shuts the machine down',
  ),
  'clear-recyclebin': does('remote-destroy', 'empties the recycle bin'),
  'get-secret get-storedcredential get-azaccesstoken get-azkeyvaultsecret': [
    '',
    () => ({ text: gap, secret: 'a stored credential' }),
  ],
  'add-type': [
    '',
    ({ named, run }) =>
      named.has('assemblyname')
        ? undefined
        : run.emit('concealed', undefined, { detail: 'compiles and loads code' }),
  ],
};
