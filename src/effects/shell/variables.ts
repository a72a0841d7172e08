import { isPlainSetting } from '../../core/secrets/settings';
import { Options } from '../options';
import { settingsOf } from '../secrets';
import { derived, gap, isKnown, joined, mapText, stamp, unknown, type Value } from '../value';
import { answer, mayFail, succeeds, type Builtin } from './context';
import { ambient, assign, withOption, type State } from './state';

/** Sets the variables that a file of settings holds, each remembering where it came from. */
export function loadSettings(state: State, text: string, source: Value, exported: boolean): State {
  return settingsOf(text, source).reduce(
    (next, [name, value]) => assign(next, name, [value], exported),
    state,
  );
}

export const declare: Builtin = (run, scope) => {
  const { operands } = run.options;
  const exported = run.program === 'export' ? !run.options.has('-n') : run.options.has('-x');
  let { state } = run;
  if (run.options.has('-f -F'))
    return succeeds(
      exported
        ? operands.reduce((next, { text }) => assign(next, `function ${text}`, [], true), state)
        : state,
    );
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

export const read: Builtin = (run) => {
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

export const set: Builtin = (run) => {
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

export const unset: Builtin = ({ options, state }) => {
  const names = options.operands.map(({ text }) => text);
  const functions = new Map([...state.functions].filter(([name]) => !names.includes(name)));
  return succeeds(names.reduce<State>((next, name) => assign(next, name, []), { ...state, functions }));
};

export const shift: Builtin = ({ args, state }) => {
  const count = Number(args[0]?.text ?? 1);
  const rest = Number.isInteger(count)
    ? state.parameters.slice(1 + count)
    : [derived(gap, ...state.parameters)];
  return succeeds({ ...state, parameters: [...state.parameters.slice(0, 1), ...rest] });
};

export const calculate: Builtin = ({ args, state }) => {
  const names = args.flatMap(({ text }) => text.match(/[a-z_]\w*/gi) ?? []);
  return mayFail(names.reduce((next, name) => assign(next, name, [{ text: stamp }]), state));
};

export const getOptions: Builtin = ({ args, state }) => {
  const hasNoFlags =
    args.length === 2 &&
    state.parameters.slice(1).every((value) => isKnown(value) && !value.text.startsWith('-'));
  if (hasNoFlags) return answer(assign(state, 'OPTIND', [{ text: '1' }]), false);
  return mayFail(
    [args[1]?.text ?? '', 'OPTARG', 'OPTIND'].reduce((next, name) => assign(next, name, [unknown]), state),
  );
};
