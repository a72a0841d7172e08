import { wordsOf } from '../../core/words';
import { launch } from '../launch';
import { Options } from '../options';
import { formatted } from '../programs/printing';
import { deeper } from '../scope';
import { gap, joined, mapText } from '../value';
import { runArguments } from './command';
import { evaluateArguments } from './conditions';
import { answer, mayFail, succeeds, type Builtin, type Outcome } from './context';
import { changeFolder } from './folders';
import { runShellText } from './interpreter';
import { source } from './source';
import { assign, withOption, type State } from './state';
import { calculate, declare, getOptions, read, set, shift, unset } from './variables';

export const declarations = wordsOf('export declare typeset local readonly');

/** Outside a loop or a function, `break` and `return` only complain, and the next command runs. */
function leave(state: State, exits: State[] | undefined): Outcome {
  exits?.push(state);
  return exits ? { ok: [], failed: [] } : mayFail(state);
}

const test: Builtin = (run, scope) => {
  const args = run.program === '[' ? run.args.slice(0, -1) : run.args;
  return answer(run.state, evaluateArguments(args, { scope, state: run.state }));
};

const builtins: Readonly<Record<string, Builtin>> = {
  ': true wait ulimit umask jobs disown unalias times deactivate complete bind setopt unsetopt autoload rehash':
    (run) => succeeds(run.state),
  'hash enable': (run) => {
    if (run.options.has('-p -f')) run.code({ text: gap });
    return succeeds(run.state);
  },
  false: (run) => ({ ok: [], failed: [run.state] }),
  'exit logout': ({ state }, { traps }) => leave(state, traps?.handlers.length ? traps.exits : []),
  return: (run, scope) => leave(run.state, scope.returns),
  'break continue': (run, scope) => leave(run.state, scope.breaks),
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
  unset,
  shift,
  let: calculate,
  getopts: getOptions,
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
    if (!handler || !signal || handler.text === '-') return succeeds(run.state);
    const fire = (state: State) => runShellText(handler, run.within(deeper(scope)), state);
    if (scope.traps) scope.traps.handlers.push({ fire, state: run.state });
    else await fire(run.state);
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
