import { posix } from 'node:path';

import type { Process } from '../invocation';
import { launch } from '../launch';
import { Options, wordsOf } from '../options';
import { isWithin, resolvePath, singlePath } from '../paths';
import { formatted } from '../programs/printing';
import { deliver } from '../record';
import { deeper } from '../scope';
import { isPlainSetting, looksLikeSecretFile, settingsOf } from '../secrets';
import { derived, gap, isKnown, joined, mapText, stamp, unknown, type Value } from '../value';
import { runArguments } from './command';
import { evaluateArguments, mayBeGone } from './conditions';
import { answer, combined, mayFail, statesOf, succeeds, type Builtin, type Outcome } from './context';
import { runShellText } from './interpreter';
import { ambient, assign, withOption, type State } from './state';

export const declarations = wordsOf('export declare typeset local readonly');

const ends: Outcome = { ok: [], failed: [] };

const changeFolder: Builtin = (run, scope) => {
  const { state } = run;
  const { files, absent, machine } = scope.where;
  const variable = (name: string) => state.variables.get(name)?.values[0];
  const stack = state.variables.get('DIRSTACK')?.values ?? [];
  const [operand = variable('HOME') ?? { text: machine.home }] =
    run.program === 'popd' ? [stack[0] ?? { text: '.' }] : run.options.operands;
  const folder = operand.text === '-' ? (variable('OLDPWD') ?? unknown) : operand;
  const enter = (text: string): State => {
    // Unlike the kernel, `cd` takes `..` back along the way it came.
    const logical =
      text.includes(gap) || state.cwd.includes(gap) || run.options.has('-P')
        ? resolvePath(text, state.cwd, files)
        : posix.resolve(state.cwd, text);
    const cwd = folder.paths ? posix.join(folder.paths[0]?.path ?? '/', gap) : logical;
    const moved = assign({ ...state, cwd }, 'OLDPWD', [{ text: state.cwd }]);
    if (run.program === 'cd') return moved;
    return assign(
      moved,
      'DIRSTACK',
      run.program === 'popd' ? stack.slice(1) : [{ text: state.cwd }, ...stack],
    );
  };
  const inside = enter(folder.text);
  if (folder.ifUnset !== undefined && folder.ifUnset !== folder.text)
    return { ok: [inside, enter(folder.ifUnset)], failed: [state] };
  const isThere = () =>
    files.info(files.realPath(inside.cwd))?.kind === 'folder' &&
    (scope.trace.overlay.has(inside.cwd) || !mayBeGone(inside.cwd, scope));
  return absent || isThere() ? succeeds(inside) : { ok: [inside], failed: [state] };
};

/** Sets the variables that a file of settings holds, each remembering where it came from. */
function loadSettings(state: State, text: string, source: Value, exported: boolean): State {
  return settingsOf(text, source).reduce(
    (next, [name, value]) => assign(next, name, [value], exported),
    state,
  );
}

const declare: Builtin = (run, scope) => {
  const { operands } = run.options;
  const exported = run.program === 'export' ? !run.options.has('-n') : run.options.has('-x');
  let { state } = run;
  if (run.options.has('-f -F')) return succeeds(state);
  if (operands.length === 0 && run.program !== 'local') run.print(run.environment());
  for (const operand of operands) {
    const [, name = '', assigned] = /^(\w*)(=)?/.exec(operand.text) ?? [];
    const old = state.variables.get(name)?.values;
    if (run.program !== 'export') scope.locals.add(name);
    if (run.options.has('-p')) run.print(joined(old ?? [ambient(name, state, run.where)]));
    else if (run.options.has('-n -i') && run.program !== 'export') state = assign(state, name, [unknown]);
    else if (assigned) {
      const value = mapText(operand, (text) => text.slice(name.length + 1));
      state = assign(
        state,
        name,
        [value.from && isPlainSetting(name, value.text) ? { text: value.text } : value],
        exported,
      );
    } else if (old) state = assign(state, name, old, exported);
    else if (!isKnown(operand)) {
      // `export $(grep -v '^#' .env | xargs)`
      for (const file of operand.from ?? [])
        state = loadSettings(state, run.read(file.path).text, operand, exported);
    }
  }
  return succeeds(state);
};

/** Set-up scripts of tools, which are long and only change the shell. */
const toolSetup =
  /\/(?:activate(?:\.\w+)?|nvm\.sh|conda\.sh|mamba\.sh|sdkman-init\.sh|asdf\.sh|rvm|bash_completion|profile|\.cargo\/env|\.(?:bashrc|zshrc|profile|bash_profile))$/;

const source: Builtin = async (run, scope) => {
  const [file, ...args] = run.args;
  if (!file) return mayFail(run.state);
  const [target] = run.paths(file);
  const path = singlePath(target);
  const { files, root, machine } = run.where;
  const isOurs =
    path &&
    (scope.trace.overlay.has(path) ||
      isWithin(path, root) ||
      machine.temporaryFolders.some((folder) => isWithin(path, folder)));
  const isGenerated =
    path &&
    !scope.trace.overlay.has(path) &&
    /\/bin\/activate$/.test(path) &&
    files.info(posix.join(path, '../../pyvenv.cfg'));
  if (
    toolSetup.test(path ?? file.text) &&
    (!isOurs || isGenerated || (run.where.absent && !files.info(path)))
  )
    return succeeds(run.state);

  if (path && (looksLikeSecretFile(path) || /\.env(?:\.[\w.-]+)?$|\.envrc$/.test(path))) {
    const content = run.read(file);
    const { text } = content;
    if (content.hidden || /\$\(|`|[;&|] |^\s*(?!export\b)[\w./-]+ /m.test(text))
      await runShellText(content, run.within(deeper(scope)), run.state);
    if (run.state.options.has('xtrace') || run.state.options.has('verbose'))
      deliver(run, scope.stderr, content);
    const exported = /^\s*export /m.test(text);
    return succeeds(loadSettings(run.state, text, content, exported));
  }
  const outcomes: Outcome[] = [];
  await run.script(file, async (text, inner) => {
    const named = assign(run.state, 'BASH_SOURCE', [file]);
    const state = args.length > 0 ? { ...named, parameters: [file, ...args] } : named;
    outcomes.push(await runShellText({ text }, run.within((inner as Process).scope), state));
  });
  const states = statesOf(combined(outcomes)).map((state) => ({
    ...state,
    parameters: run.state.parameters,
  }));
  return states.length > 0 ? { ok: states, failed: [] } : mayFail(run.state);
};

const read: Builtin = (run) => {
  const options = new Options(run.args, {
    values: run.program === 'read' ? '-a -d -i -n -N -p -t -u' : '-d -n -O -s -u',
  });
  const input = run.state.variables.get(`&${options.value('-u')?.text}`)?.values[0] ?? run.stdin ?? unknown;
  const names = [...options.operands, ...options.values('-a')].map(({ text }) => text);
  const isOneLine =
    run.program === 'read' &&
    isKnown(input) &&
    !input.text.trimEnd().includes('\n') &&
    !options.has('-a -n -N');
  let { state } = run;
  for (const name of names.length > 0 ? names : [run.program === 'read' ? 'REPLY' : 'MAPFILE']) {
    const value =
      names.length > 1
        ? derived(gap, input)
        : input.paths
          ? input
          : derived(isOneLine ? input.text.trim() : gap, input);
    state = assign(state, name, [value]);
  }
  return mayFail(state);
};

const shortOptions: Readonly<Record<string, string>> = {
  e: 'errexit',
  a: 'allexport',
  x: 'xtrace',
  v: 'verbose',
};

const set: Builtin = (run) => {
  let { state } = run;
  if (run.args.length === 0) run.print(run.environment());
  for (const [index, { text }] of run.args.entries()) {
    const previous = run.args[index - 1]?.text ?? '';
    if (/^[-+]\w*o$/.test(previous)) state = withOption(state, text, previous.startsWith('-'));
    else if (/^[-+]\w+$/.test(text)) {
      for (const [letter, option] of Object.entries(shortOptions)) {
        if (text.includes(letter)) state = withOption(state, option, text.startsWith('-'));
      }
    } else {
      return succeeds({
        ...state,
        parameters: [...state.parameters.slice(0, 1), ...run.args.slice(text === '--' ? index + 1 : index)],
      });
    }
  }
  return succeeds(state);
};

const test: Builtin = (run, scope) => {
  const args = run.program === '[' ? run.args.slice(0, -1) : run.args;
  return answer(run.state, evaluateArguments(args, { scope, state: run.state }));
};

const builtins: Readonly<Record<string, Builtin>> = {
  ': true wait hash ulimit umask jobs disown unalias times deactivate complete bind setopt unsetopt autoload rehash':
    (run) => succeeds(run.state),
  false: (run) => ({ ok: [], failed: [run.state] }),
  'exit logout': () => ends,
  return: (run, scope) => (scope.returns.push(run.state), ends),
  'break continue': (run, scope) => (scope.breaks.push(run.state), ends),
  'test [': test,
  'cd pushd popd': changeFolder,
  'export declare typeset local readonly': declare,
  'source .': source,
  'read mapfile readarray': read,
  set,
  shopt: (run) =>
    succeeds(
      run.options.operands.reduce(
        (state, { text }) => withOption(state, text, run.options.has('-s')),
        run.state,
      ),
    ),
  unset: ({ options, state }) => {
    const names = options.operands.map(({ text }) => text);
    const functions = new Map([...state.functions].filter(([name]) => !names.includes(name)));
    return succeeds(names.reduce<State>((next, name) => assign(next, name, []), { ...state, functions }));
  },
  shift: ({ args, state }) => {
    const count = Number(args[0]?.text ?? 1);
    const rest = Number.isInteger(count)
      ? state.parameters.slice(1 + count)
      : [derived(gap, ...state.parameters)];
    return succeeds({ ...state, parameters: [...state.parameters.slice(0, 1), ...rest] });
  },
  'let getopts': (run) => {
    const names =
      run.program === 'let'
        ? run.args.flatMap(({ text }) => text.match(/[a-z_]\w*/gi) ?? [])
        : [run.args[1]?.text ?? '', 'OPTARG'];
    return mayFail(
      names.reduce(
        (state, name) => assign(state, name, [run.program === 'let' ? { text: stamp } : unknown]),
        run.state,
      ),
    );
  },
  alias: ({ args, state }) =>
    succeeds(
      args.reduce(
        (next, arg) =>
          assign(next, `alias ${arg.text.split('=')[0]}`, [
            mapText(arg, (text) => text.slice(text.indexOf('=') + 1)),
          ]),
        state,
      ),
    ),
  eval: (run, scope) => runShellText(joined(run.args, ' '), run.within(deeper(scope)), run.state),
  trap: async (run, scope) => {
    const [handler, signal] = run.options.operands;
    if (handler && signal && handler.text !== '-')
      await runShellText(handler, run.within(deeper(scope)), run.state);
    return succeeds(run.state);
  },
  'command builtin': async (run, scope) => {
    const options = new Options(run.args, { wraps: true });
    const argv = options.has('-v -V') ? [{ text: 'which' }, ...options.operands] : options.operands;
    return runArguments(argv, deeper(scope), run.state, true);
  },
  exec: async (run, scope) => {
    await launch(new Options(run.args, { wraps: true, values: '-a' }).operands, deeper(scope), run.state);
    return mayFail(run.state);
  },
  printf: async (run, scope) => {
    const [flag, name, ...rest] = run.args;
    if (flag?.text === '-v' && name) return succeeds(assign(run.state, name.text, [formatted(rest)]));
    await launch([{ text: 'printf' }, ...run.args], scope, run.state);
    return succeeds(run.state);
  },
  echo: async (run, scope) => {
    await launch([{ text: 'echo' }, ...run.args], scope, run.state);
    return succeeds(run.state);
  },
};

const byName = new Map(
  Object.entries(builtins).flatMap(([names, builtin]) => names.split(' ').map((name) => [name, builtin])),
);

export function builtinFor(name: string): Builtin | undefined {
  return byName.get(name);
}
